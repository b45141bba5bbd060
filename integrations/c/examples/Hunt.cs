// The game of hunt.c, shaped as a script of Unity or Godot: `Start` is `_Ready` there, `FixedUpdate` is
// `_PhysicsProcess`, and `OnDestroy` is `_ExitTree`.

using System;
using System.Collections.Generic;
using Critters;

// An open field with a thin wall at x = 8, which ends at z = 4. A real game asks its engine's navmesh.
class Field : OwnTerrain
{
    public override bool CanMove(Question it, Agent agent) => it.Start.X < 8 == it.End.X < 8 || (it.Start.Z > 4 && it.End.Z > 4);

    public override CrittersRouteKind FindRoute(Question it, Agent agent, Route route)
    {
        if (!CanMove(it, agent))
        {
            float near = it.Start.X < 8 ? 7 : 9;
            route.Add(new Vec3(near, 0, 5), null);
            route.Add(new Vec3(16 - near, 0, 5), null);
        }
        route.Add(it.End, null);
        return CrittersRouteKind.Found;
    }
}

class Armour : Referee
{
    public ulong Wearer;

    public override float Damage(ulong by, ulong target, string cause, float usual) => target == Wearer ? usual / 2 : usual;
}

public class Hunt
{
    const string Bestiary = @"Bestiary(species: {
        ""human"": (weapon: (damage: 20, cooldown: 0.5, range: 4)),
        ""wolf"": (speed: 5, health: 60, weapon: (damage: 2, cooldown: 0.8, range: 0.3)),
    })";

    // The engine's own rate: `1 / Time.fixedDeltaTime` in Unity, and `Engine.PhysicsTicksPerSecond` in Godot.
    readonly uint rate = 50;
    readonly List<Motion> wolves = new List<Motion>();
    readonly Motion[] player = new Motion[1];
    readonly List<Outcome> outcomes = new List<Outcome>(16);
    readonly Armour armour = new Armour();
    Minds minds;
    Ground ground;
    int hits;

    Motion Add(string species, byte team, Vec3 at) => new Motion { Id = minds.AddCreature(species, team, at), Position = at };

    void Start()
    {
        minds = Minds.New(Bestiary, 7, rate);
        ground = Ground.Of(new Field());
        for (int nth = 0; nth < 4; nth++) wolves.Add(Add("wolf", 0, new Vec3(1.5f, 0, 0.5f + nth)));
        player[0] = Add("human", 1, new Vec3(14.5f, 0, 1.5f));
        armour.Wearer = player[0].Id;
        minds.SetSteered(player[0].Id, false);
        minds.OrderAttack(new Group { Ids = wolves.ConvertAll(wolf => wolf.Id) }, player[0].Id);
    }

    void FixedUpdate()
    {
        // The casts keep a runtime from working in double precision.
        player[0].Position.Z += (float)(0.5f / rate);
        minds.MoveBodies(wolves);
        minds.MoveBodies(player);
        minds.Tick(ground);
        if (wolves.Count > 0) minds.Start(player[0].Id, "$weapon", wolves[0].Id, default(Vec3));
        minds.RulesTickWith(ground, armour);

        minds.Outcomes(outcomes);
        foreach (Outcome outcome in outcomes)
        {
            if (outcome.Kind == CrittersOutcomeKind.Hit) hits++;
            for (int nth = wolves.Count - 1; nth >= 0; nth--)
            {
                if (outcome.Kind == CrittersOutcomeKind.Died && wolves[nth].Id == outcome.Id) wolves.RemoveAt(nth);
            }
        }
        for (int nth = 0; nth < wolves.Count; nth++)
        {
            Motion wolf = wolves[nth];
            Vec3 velocity = minds.Intent(wolf.Id).Velocity;
            wolf.Position.X += (float)(velocity.X / rate);
            wolf.Position.Z += (float)(velocity.Z / rate);
            wolves[nth] = wolf;
        }
    }

    void OnDestroy()
    {
        ground.Dispose();
        minds.Dispose();
    }

    // Stands in for the engine. It plays twice, and the second game's ticks must leave no garbage.
    static int Main()
    {
        long garbage;
        Play(out garbage);
        Console.WriteLine(Play(out garbage));
        if (garbage > 0) Console.Error.WriteLine($"The ticks left {garbage} bytes of garbage");
        return garbage > 0 ? 1 : 0;
    }

    static string Play(out long garbage)
    {
        var hunt = new Hunt();
        hunt.Start();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int tick = 0; tick < 8 * hunt.rate; tick++) hunt.FixedUpdate();
        garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        float health = hunt.minds.BodyInfo(hunt.player[0].Id).Health;
        string report = $"health {health}, {hunt.hits} hits, {hunt.wolves.Count} wolves, hashes {hunt.minds.Hash():x16} {hunt.minds.RulesHash():x16}";
        hunt.OnDestroy();
        return report;
    }
}
