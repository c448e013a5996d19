using System;
using System.Reflection;
using UnityEngine;
using static Check;

static class SampleTests
{
    static void Send(Guard guard, string message, int times = 1)
    {
        MethodInfo method = typeof(Guard).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance);
        while (times-- > 0) method.Invoke(guard, null);
    }

    public static void TheGuardClosesInAndThenRuns()
    {
        var guard = new Guard { player = new Transform { position = new Vector3 { x = 6 } } };
        Send(guard, "Awake");
        Send(guard, "Update", 120);
        True(guard.transform.position.x > 3);
        guard.TakeDamage(60);
        Send(guard, "Update", 60);
        True(guard.transform.position.x < 2);
        Send(guard, "OnDestroy");
    }
}

// A stand-in for the little of Unity that the sample uses, in one dimension.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();
    }

    public class Transform
    {
        public Vector3 position;
    }

    public struct Vector3
    {
        public float x;

        public static float Distance(Vector3 a, Vector3 b) => Math.Abs(a.x - b.x);

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float step) =>
            new Vector3 { x = from.x + Math.Sign(to.x - from.x) * Math.Min(step, Distance(from, to)) };
    }

    public static class Time
    {
        public static float deltaTime => 1f / 60;
    }

    public static class Application
    {
        public static string streamingAssetsPath => "agents";
    }

    public class RangeAttribute : Attribute
    {
        public RangeAttribute(float min, float max) { }
    }
}
