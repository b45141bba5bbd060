// The game of hunt.c, shaped as a script of Unity or Godot: `Start` is `_Ready` there, `FixedUpdate` is
// `_PhysicsProcess`, and `OnDestroy` is `_ExitTree`.

using System;
using System.Runtime.InteropServices;
using System.Text;
using Critters;
using static Critters.Native;

public unsafe class Hunt
{
    const int Wolves = 4, Rate = 30;
    const string Bestiary = @"Bestiary(species: {""human"": (), ""wolf"": (speed: 5, weapon: (damage: 2, cooldown: 0.8, range: 0.3))})";
    const string Rows = "........#...........\n........#...........\n........#...........\n........#...........\n"
                      + "....................\n....................\n....................\n....................\n";

    CrittersMinds* minds;
    CrittersTerrain* terrain;
    // The wolves, and then the player.
    readonly CrittersBody[] bodies = new CrittersBody[Wolves + 1];
    int sightings;

    static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8);

    static void Check(CrittersStatus status)
    {
        if (status != CrittersStatus.Ok) throw new InvalidOperationException(Text(critters_error_message()));
    }

    CrittersBody Add(string species, byte team, float x, float z)
    {
        var at = new CrittersVec3 { x = x, z = z };
        ulong id;
        fixed (byte* name = Utf8(species)) Check(critters_add_creature(minds, name, team, at, &id));
        return new CrittersBody { id = id, position = at, health = 100 };
    }

    void Start()
    {
        fixed (byte* text = Utf8(Bestiary)) fixed (CrittersMinds** made = &minds) Check(critters_minds_new(text, 7, Rate, made));
        fixed (byte* text = Utf8(Rows)) fixed (CrittersTerrain** made = &terrain) Check(critters_grid_new(text, made));
        ulong* pack = stackalloc ulong[Wolves];
        for (int nth = 0; nth < Wolves; nth++)
        {
            bodies[nth] = Add("wolf", 0, 1.5f, 0.5f + nth);
            pack[nth] = bodies[nth].id;
        }
        bodies[Wolves] = Add("human", 1, 14.5f, 1.5f);
        Check(critters_set_steered(minds, bodies[Wolves].id, false));
        ulong order;
        Check(critters_order_attack(minds, new CrittersGroup { ids = pack, count = Wolves }, bodies[Wolves].id, &order));
    }

    void FixedUpdate()
    {
        bodies[Wolves].position.z += 0.5f / Rate;
        fixed (CrittersBody* all = bodies) Check(critters_set_bodies(minds, all, Wolves + 1));
        Check(critters_tick(minds, terrain));

        uint count;
        CrittersIntent* intents;
        Check(critters_intents(minds, &intents, &count));
        for (int nth = 0; nth < count; nth++) Follow(intents[nth]);
        CrittersEvent* events;
        Check(critters_events(minds, &events, &count));
        for (int nth = 0; nth < count; nth++) sightings += events[nth].kind == CrittersEventKind.Spotted ? 1 : 0;
    }

    void Follow(CrittersIntent intent)
    {
        int wolf = Array.FindIndex(bodies, body => body.id == intent.id);
        // The casts keep a runtime from working in double precision.
        bodies[wolf].position.x += (float)(intent.velocity.x / Rate);
        bodies[wolf].position.z += (float)(intent.velocity.z / Rate);
        if (intent.fire_at != bodies[Wolves].id) return;
        Check(critters_report_shot(minds, intent.id, intent.fire_at));
        Check(critters_report_damage(minds, intent.fire_at, 2, intent.id));
        bodies[Wolves].health -= 2;
    }

    void Report()
    {
        uint count;
        ulong hash;
        CrittersShape* shapes;
        Check(critters_shapes(minds, terrain, 0, false, CRITTERS_NOBODY, &shapes, &count));
        Check(critters_hash(minds, &hash));
        Console.WriteLine($"health {bodies[Wolves].health}, {sightings} sightings, {count} icons, first {Text(shapes[0].text)}, hash {hash:x16}");
    }

    void OnDestroy()
    {
        critters_terrain_free(terrain);
        critters_minds_free(minds);
    }

    // Stands in for the engine.
    static void Main()
    {
        var hunt = new Hunt();
        hunt.Start();
        for (int tick = 0; tick < 8 * Rate; tick++) hunt.FixedUpdate();
        hunt.Report();
        hunt.OnDestroy();
    }
}
