using System;
using System.Threading;
using Thymos;
using static Check;

static class LifetimeTests
{
    /// <summary>The thread's end leaves no stack in which Mono's collector could find a stale reference.</summary>
    static int LiveAfter(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return Library.LiveObjects;
    }

    public static void WhatIsDisposedIsFreedOnceAndRefused()
    {
        int before = LiveAfter(() => { });
        Definition definition = Parse("action a");
        Agent agent = definition.NewAgent(0);
        Crowd crowd = definition.NewCrowd();
        Agent member = crowd.Spawn(0);
        Equal(before + 3, Library.LiveObjects);

        definition.Dispose();
        agent.Tick();
        Refused(Status.HandleError, "has been freed", () => agent.Reload(definition));
        foreach (IDisposable owner in new IDisposable[] { agent, agent, crowd, crowd, member }) owner.Dispose();
        Equal(before, Library.LiveObjects);
        Throws<ObjectDisposedException>(() => definition.NewAgent(0));
        Throws<ObjectDisposedException>(agent.Tick);
        Throws<ObjectDisposedException>(crowd.Tick);
        Throws<ObjectDisposedException>(() => member.Perform("a"));
    }

    public static void WhatIsForgottenIsFreedByTheCollector()
    {
        int before = LiveAfter(() => { });
        Agent member = null;
        int after = LiveAfter(() =>
        {
            Definition definition = Parse("action a");
            for (int count = 0; count < 100; count++) definition.NewAgent(0).Snapshot();
            member = definition.NewCrowd().Spawn(0);
        });
        True(after <= before + 1);
        member.Perform("a");
    }
}
