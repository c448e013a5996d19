using System;
using System.IO;
using Thymos;
using static Check;

/// <summary>The calls of tests/hosts/sentry.scene, which every host makes.</summary>
static class SceneTests
{
    const ulong Seed = 18446744073709551557;

    public static void ALoneAgentArrivesAtTheHash()
    {
        Agent agent = Definition.Load(Sentry).NewAgent(Seed);
        Play(agent, agent.Tick);
    }

    public static void AMemberArrivesAtTheHash()
    {
        Crowd crowd = Definition.Load(Sentry).NewCrowd();
        crowd.Spawn(1);
        Play(crowd.Spawn(Seed), crowd.Tick);
    }

    static void Play(Agent agent, Action tick)
    {
        Action<int> ticks = count => { while (count-- > 0) tick(); };
        Value far = Value.Entity(ulong.MaxValue), near = Value.Entity(7);
        agent.Set("nerve", 0.3f);
        agent.Event("hit", far, 35.5);
        agent.Sense("visible", far, true);
        agent.Sense("distance", far, 12.1);
        agent.Sense("distance", near, Value.Range(20, 40));
        agent.Sense("carries", near, "rifle");
        agent.Sense("target", near);
        ticks(5);
        agent.Finish("reload");
        ticks(2);
        agent.Perform("throw", "knife");
        agent.Event("hit", Value.None, 10);
        agent.Sense("carries", near, Value.Unknown);
        agent.Sense("health", 48.25f);
        ticks(2);
        agent.Fail("reload");
        agent.Forget(ulong.MaxValue);
        ticks(3);
        Equal(File.ReadAllText("tests/hosts/sentry.hash").Trim(), agent.StateHash().ToString("x16"));
    }
}
