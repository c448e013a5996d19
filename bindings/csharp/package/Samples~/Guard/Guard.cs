using System.IO;
using Thymos;
using UnityEngine;

/// <summary>Closes in on the player, and runs when hurt. Copy starter.agent into Assets/StreamingAssets.</summary>
public sealed class Guard : MonoBehaviour
{
    public Transform player;
    public int seed;
    [Range(0, 1)] public float bravery = 0.5f;

    static readonly Name Enemy = "enemy", Distance = "distance", Hit = "hit", Attack = "attack", Flee = "flee";
    static Definition definition;

    Agent mind;
    float pace;

    public void TakeDamage(float damage) => mind.Event(Hit, damage);

    void Awake()
    {
        definition = definition ?? Definition.Load(Path.Combine(Application.streamingAssetsPath, "starter.agent"));
        mind = definition.NewAgent((ulong)seed);
        mind.Set("bravery", bravery);
    }

    void Update()
    {
        float metres = Vector3.Distance(transform.position, player.position);
        mind.Sense(Enemy, metres < 30);
        if (metres < 30) mind.Sense(Distance, metres);

        // An order stands until the next tick.
        if (mind.Advance(Time.deltaTime) > 0) pace = 0;
        foreach (Report report in mind.Reports)
        {
            if (report.Kind != ReportKind.Started) continue;
            if (report.Action == Attack) pace = 2;
            if (report.Action == Flee) pace = -4;
        }
        transform.position = Vector3.MoveTowards(transform.position, player.position, pace * Time.deltaTime);
    }

    void OnDestroy() => mind?.Dispose();
}
