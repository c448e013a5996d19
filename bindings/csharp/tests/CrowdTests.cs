using System;
using System.Linq;
using Thymos;
using static Check;

static class CrowdTests
{
    const int Seats = 40;

    /// <summary>The sheep in the first 20 seats are afraid.</summary>
    static Crowd Frightened()
    {
        Crowd crowd = Parse(@"
            fluent wolf: real 0..100 = 100  emotion fear { poss wolf < 20 }  output speed = 1 + intensity(fear)
            action run(from: real 0..100)  behaviour bolt { when aroused(fear)  do { run(wolf) } }").NewCrowd();
        for (ulong seed = 0; seed < Seats; seed++) crowd.Spawn(seed);
        crowd.SetThreads(2);
        crowd.SenseColumn("wolf", Enumerable.Range(0, Seats).Select(seat => (float)seat).ToArray());
        Equal(1, crowd.Advance(0.1));
        return crowd;
    }

    public static void ColumnsHaveAValueForEachSeat()
    {
        Crowd crowd = Frightened();
        var speeds = new float[Seats];
        var fears = new int[Seats];
        var actions = new Name[Seats];
        crowd.OutputColumn("speed", speeds);
        crowd.IntensityColumn("fear", fears);
        crowd.ActionColumn("main", actions);
        Equal("6 5 run, 1 0 none", $"{speeds[19]} {fears[19]} {actions[19]}, {speeds[20]} {fears[20]} {actions[20]}");
        Refused(Status.ValueError, "each of the 40 seats", () => crowd.OutputColumn("speed", new float[Seats - 1]));
    }

    public static void AReportGivesItsMemberWhoCanBeDisposed()
    {
        Crowd crowd = Frightened();
        Agent first = crowd[0];
        foreach (Report report in crowd.Reports)
        {
            True(report.Kind == ReportKind.Started && report.Agent == crowd[(int)report.Argument(0).AsNumber]);
            report.Agent.Dispose();
        }
        Equal(20, crowd.Members().Count);

        Agent heir = crowd.Spawn(0);
        first.Dispose();
        True(heir.Seat == first.Seat && crowd.Contains(heir) && !crowd.Contains(first));
        Throws<ObjectDisposedException>(() => first.Sense("wolf", 1));
    }

    public static void MembersComeBackWithARestore()
    {
        Crowd crowd = Frightened(), copy = crowd.Clone();
        Agent stays = crowd[1], leaves = crowd[2];
        byte[] saved = crowd.Snapshot();
        Agent late = crowd.Spawn(9);
        leaves.Dispose();
        True(crowd.Restore(saved).IsEmpty);
        Equal(copy.StateHash(), crowd.StateHash());
        True(crowd.Seats == Seats && crowd[1] == stays && crowd.Contains(leaves) && !crowd.Contains(late));
        True(copy.Seats == Seats && !copy.Contains(stays));

        Equal("fluent fed", crowd.Reload(Parse("fluent wolf: real 0..100 = 100  fluent fed: bool = true")).Added[0]);
        Equal<Value>(2, crowd[2].Query("wolf"));
    }

    public static void AMemberIsPausedAndReplaced()
    {
        Crowd crowd = Frightened();
        crowd[1].SetPaused(true);
        crowd.Tick();
        True(crowd[1].Now == 1 && crowd[2].Now == 2);
        Agent suspect = crowd[2].Clone();
        suspect.Tick();
        crowd[3].Put(suspect);
        Equal(suspect.StateHash(), crowd[3].StateHash());
        Refused(Status.StateError, "only with its crowd", crowd[0].Tick);
    }
}
