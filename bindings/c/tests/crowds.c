#include "check.h"

enum { SEATS = 40 };

static const char SHEEP[] = "sort side = { left, right }  fluent wolf: real 0..100 = 100\n"
                            "emotion fear { poss wolf < 20 }  output speed = 1 + intensity(fear)\n"
                            "action run(s: side, from: real 0..100)\n"
                            "behaviour bolt { when aroused(fear)  do { run(right, wolf) } }";

// The sheep in the first 20 seats are afraid.
static thymos_crowd frightened(thymos_agent *members) {
    const thymos_crowd crowd = crowd_of(parse(SHEEP), members, SEATS);
    float wolves[SEATS];
    for (int seat = 0; seat < SEATS; seat++) wolves[seat] = (float)seat;
    OK(thymos_crowd_set_threads(crowd, 2));
    OK(thymos_crowd_sense_column(crowd, name("wolf"), NULL, 0, wolves, SEATS));
    OK(thymos_crowd_advance(crowd, 0.1, NULL));
    return crowd;
}

static void columns_have_a_value_for_each_seat(void) {
    thymos_agent members[SEATS], seated[SEATS];
    const thymos_crowd crowd = frightened(members);
    float speeds[SEATS];
    uint32_t fears[SEATS];
    thymos_name actions[SEATS];
    size_t seats;
    OK(thymos_agent_free(members[3]));
    CHECK(thymos_crowd_seats(crowd, &seats) == THYMOS_OK && seats == SEATS);
    OK(thymos_crowd_output_column(crowd, name("speed"), NULL, 0, speeds, SEATS));
    OK(thymos_crowd_intensity_column(crowd, name("fear"), fears, SEATS));
    OK(thymos_crowd_action_column(crowd, name("main"), actions, SEATS));
    OK(thymos_crowd_member_column(crowd, seated, SEATS));
    CHECK(speeds[19] == 6 && fears[19] == 5 && actions[19] == name("run"));
    CHECK(speeds[20] == 1 && fears[20] == 0 && actions[20] == 0);
    CHECK(speeds[3] == 0 && fears[3] == 0 && actions[3] == 0 && seated[3].id == 0);
    CHECK(seated[39].seat == 39 && memcmp(&seated[39], &members[39], sizeof *members) == 0);
    OK(thymos_crowd_free(crowd));
}

static void members_can_be_freed_while_reports_are_read(void) {
    thymos_agent members[SEATS];
    const thymos_crowd crowd = frightened(members);
    thymos_report report, own;
    int count = 0;
    for (size_t cursor = 0; thymos_crowd_next_report(crowd, &cursor, &report) == THYMOS_OK; count++) {
        CHECK(report.kind == THYMOS_REPORT_STARTED && report.action == name("run") && report.count == 2);
        CHECK(report.arguments[0].data.name == name("right") && report.arguments[1].data.number == report.agent.seat);
        OK(thymos_agent_next_report(report.agent, &(size_t){1}, &own));
        CHECK(own.kind == THYMOS_REPORT_DONE && own.arguments[1].data.number == report.agent.seat);
        OK(thymos_agent_free(report.agent));
    }
    CHECK(count == 20);
    OK(thymos_crowd_free(crowd));
}

static void a_member_is_paused_questioned_and_replaced(void) {
    thymos_agent members[SEATS], copy;
    const thymos_crowd crowd = frightened(members);
    thymos_answer answer;
    uint32_t now;
    OK(thymos_member_set_paused(members[1], 1));
    OK(thymos_agent_start_recording(members[2]));
    OK(thymos_crowd_tick(crowd));
    CHECK(thymos_agent_now(members[1], &now) == THYMOS_OK && now == 1);
    CHECK(answers(members[2], "now", "2"));
    CHECK(thymos_agent_stop_recording(members[2], &answer) == THYMOS_OK && strstr(answer.text, "\ntick\n"));
    OK(thymos_answer_free(&answer));
    CHECK(thymos_agent_why(members[2], "fear", &answer) == THYMOS_OK && strstr(answer.text, "fear is 5"));
    OK(thymos_answer_free(&answer));

    OK(thymos_agent_clone(members[2], &copy));
    OK(thymos_agent_tick(copy));
    OK(thymos_member_put(members[30], copy));
    OK(thymos_member_put(members[31], members[30]));
    OK(thymos_agent_snapshot(members[31], THYMOS_FORMAT_BINARY, &answer));
    OK(thymos_agent_restore(members[32], answer.text, answer.size, NULL));
    CHECK(hash_of(members[32]) == hash_of(copy));
    REFUSED(thymos_crowd_restore(crowd, answer.text, answer.size, NULL), THYMOS_ERROR_SNAPSHOT, "not of a crowd");
    OK(thymos_answer_free(&answer));

    REFUSED(thymos_agent_tick(members[0]), THYMOS_ERROR_STATE, "only with its crowd");
    REFUSED(thymos_agent_keep_history(members[0], 9), THYMOS_ERROR_STATE, "a clone of it can");
    REFUSED(thymos_member_set_paused(copy, 1), THYMOS_ERROR_STATE, "not in a crowd");
    OK(thymos_agent_free(copy));
    OK(thymos_crowd_free(crowd));
}

static void a_crowd_is_saved_copied_and_reloaded(void) {
    thymos_agent members[SEATS];
    const thymos_crowd crowd = frightened(members);
    const thymos_definition edited = parse("fluent fed: bool = true  fluent wolf: real 0..100 = 100");
    thymos_crowd copy;
    thymos_answer saved;
    uint64_t before, after;
    OK(thymos_crowd_clone(crowd, &copy));
    OK(thymos_crowd_state_hash(copy, &before));
    OK(thymos_crowd_snapshot(crowd, THYMOS_FORMAT_BINARY, &saved));
    OK(thymos_agent_free(members[5]));
    CHECK(thymos_crowd_state_hash(crowd, &after) == THYMOS_OK && after != before);
    OK(thymos_crowd_restore(crowd, saved.text, saved.size, NULL));
    CHECK(thymos_crowd_state_hash(crowd, &after) == THYMOS_OK && after == before);

    OK(thymos_crowd_reload(crowd, edited, NULL));
    OK(thymos_agent_sense(members[5], name("fed"), NULL, 0, thymos_bool(0)));
    CHECK(answers(members[5], "wolf == 5 and not fed", "true"));
    OK(thymos_answer_free(&saved));
    OK(thymos_definition_free(edited));
    OK(thymos_crowd_free(crowd));
    OK(thymos_crowd_free(copy));
}

void test_crowds(void) {
    columns_have_a_value_for_each_seat();
    members_can_be_freed_while_reports_are_read();
    a_member_is_paused_questioned_and_replaced();
    a_crowd_is_saved_copied_and_reloaded();
}
