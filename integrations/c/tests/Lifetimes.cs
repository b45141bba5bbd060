// Checks that a `Ground` keeps the game's answers for exactly as long as it or a copy needs them. `examples/run` runs this.

using System;
using System.Threading;
using Critters;

class OpenField : OwnTerrain
{
    public override bool CanMove(Question question, Agent agent) => true;

    public override CrittersRouteKind FindRoute(Question question, Agent agent, Route route) => CrittersRouteKind.None;
}

static class Lifetimes
{
    static Ground copy;
    static WeakReference answers;

    // Mono takes any word on a stack for a reference, so each step has a thread of its own, and is followed by a collection.
    static void Step(ThreadStart step)
    {
        var thread = new Thread(step);
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }

    static void Require(bool holds, string claim)
    {
        if (!holds) throw new Exception("It is not true that " + claim);
    }

    static void Main()
    {
        Step(() =>
        {
            var field = new OpenField();
            answers = new WeakReference(field);
            using (var original = Ground.Of(field)) copy = original.Clone();
        });
        Step(() => Require(copy.CanSee(new Vec3(0, 0, 0), new Vec3(1, 0, 0)), "a copy outlasts its original"));
        Step(() => copy.Dispose());
        Require(!answers.IsAlive, "the answers go with the last copy");

        using (var grid = Ground.GridNew(".#.")) copy = grid.Clone();
        Require(!copy.CanSee(new Vec3(0.5f, 0, 0.5f), new Vec3(2.5f, 0, 0.5f)), "a grid's copy has its wall");
        copy.Dispose();
    }
}
