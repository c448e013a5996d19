// The calls of tests/hosts/sentry.scene, which every host makes.

#include "check.h"

#include <inttypes.h>
#include <stdio.h>

#define SEED UINT64_C(18446744073709551557)

static void tick(thymos_agent agent, int count) {
    const thymos_crowd crowd = {agent.id};
    while (count--) OK(agent.serial ? thymos_crowd_tick(crowd) : thymos_agent_tick(agent));
}

static void play(thymos_agent agent) {
    const thymos_value far = thymos_entity(UINT64_MAX), near = thymos_entity(7), knife = thymos_named(name("knife"));
    OK(thymos_agent_set(agent, name("nerve"), 0.3f));
    OK(thymos_agent_event(agent, name("hit"), ((thymos_value[]){far, thymos_number(35.5f)}), 2));
    OK(thymos_agent_sense(agent, name("visible"), &far, 1, thymos_bool(1)));
    OK(thymos_agent_sense(agent, name("distance"), &far, 1, thymos_number(12.1f)));
    OK(thymos_agent_sense(agent, name("distance"), &near, 1, thymos_range(20, 40)));
    OK(thymos_agent_sense(agent, name("carries"), &near, 1, thymos_named(name("rifle"))));
    OK(thymos_agent_sense(agent, name("target"), NULL, 0, near));
    tick(agent, 5);
    OK(thymos_agent_finish(agent, name("reload")));
    tick(agent, 2);
    OK(thymos_agent_perform(agent, name("throw"), &knife, 1));
    OK(thymos_agent_event(agent, name("hit"), ((thymos_value[]){thymos_none(), thymos_number(10)}), 2));
    OK(thymos_agent_sense(agent, name("carries"), &near, 1, thymos_unknown()));
    OK(thymos_agent_sense(agent, name("health"), NULL, 0, thymos_number(48.25f)));
    tick(agent, 2);
    OK(thymos_agent_fail(agent, name("reload")));
    OK(thymos_agent_forget(agent, UINT64_MAX));
    tick(agent, 3);
}

void test_scene(void) {
    uint64_t wanted = 0;
    FILE *file = fopen("tests/hosts/sentry.hash", "r");
    CHECK(file && fscanf(file, "%" SCNx64, &wanted) == 1 && fclose(file) == 0);

    thymos_agent lone = agent_of(load(SENTRY), SEED), others[3], member;
    play(lone);
    CHECK(hash_of(lone) == wanted);

    const thymos_crowd crowd = crowd_of(load(SENTRY), others, 3);
    OK(thymos_crowd_spawn(crowd, SEED, &member));
    play(member);
    CHECK(hash_of(member) == wanted);

    OK(thymos_agent_free(lone));
    OK(thymos_crowd_free(crowd));
}
