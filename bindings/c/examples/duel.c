// A game loop in C: Hubot meets a monster, and says why it acts as it does.
// Usage: duel agents/hubot.agent

#include <stdio.h>
#include <stdlib.h>
#include <thymos.h>

#define FRAME (1.0 / 60)
#define MONSTER 7

static thymos_status check(thymos_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", thymos_error_message());
        exit(EXIT_FAILURE);
    }
    return status;
}

static thymos_name find(thymos_definition definition, thymos_kind kind, const char *text) {
    thymos_name name;
    check(thymos_definition_find(definition, kind, text, &name));
    return name;
}

int main(int argc, char **argv) {
    // At start-up: load the file, and turn names into numbers.
    thymos_definition hubot;
    check(thymos_definition_load(argc > 1 ? argv[1] : "agents/hubot.agent", &hubot));
    const thymos_name visible = find(hubot, THYMOS_KIND_FLUENT, "visible");
    const thymos_name distance = find(hubot, THYMOS_KIND_FLUENT, "distance");
    const thymos_name hit = find(hubot, THYMOS_KIND_EVENT, "hit");
    const thymos_name advance = find(hubot, THYMOS_KIND_ACTION, "advance");
    const thymos_name retreat = find(hubot, THYMOS_KIND_ACTION, "retreat");
    const thymos_name aim_error = find(hubot, THYMOS_KIND_OUTPUT, "aim_error");

    thymos_agent bot;
    check(thymos_agent_new(hubot, 1, &bot));
    check(thymos_agent_keep_history(bot, 100));

    const thymos_value monster = thymos_entity(MONSTER);
    double metres = 30, pace = 0;
    for (int frame = 1; frame <= 360; frame++) {
        // What happened, then what the bot sees.
        if (frame % 90 == 0) {
            const thymos_value blow[] = {monster, thymos_number(22)};
            check(thymos_agent_event(bot, hit, blow, 2));
        }
        check(thymos_agent_sense(bot, visible, &monster, 1, thymos_bool(1)));
        check(thymos_agent_sense(bot, distance, &monster, 1, thymos_number((float)metres)));

        // It ticks by its own clock, whatever the frame rate. An order stands until the next tick.
        uint32_t ticks;
        check(thymos_agent_advance(bot, FRAME, &ticks));
        if (ticks > 0) pace = 0;
        thymos_report report;
        for (size_t cursor = 0; check(thymos_agent_next_report(bot, &cursor, &report)) == THYMOS_OK;) {
            if (report.kind == THYMOS_REPORT_STARTED && report.action == advance) pace = -6;
            if (report.kind == THYMOS_REPORT_STARTED && report.action == retreat) pace = 6;
        }
        metres += pace * FRAME;

        if (frame % 60 == 0) {
            thymos_name face;
            thymos_value error;
            check(thymos_agent_face(bot, &face));
            check(thymos_agent_output(bot, aim_error, NULL, 0, &error));
            printf("%d s  %2.0f m  aim error %.1f  %s\n", frame / 60, metres, error.data.number,
                   thymos_name_text(face));
        }
    }

    thymos_answer why;
    check(thymos_agent_why(bot, "fear", &why));
    puts(why.text);

    thymos_answer_free(&why);
    thymos_agent_free(bot);
    thymos_definition_free(hubot);
    return thymos_live_objects() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
