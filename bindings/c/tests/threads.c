#include "check.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 300 };

static thymos_agent shared;
static thymos_name bump;

// Each thread also makes and frees agents of its own, so that slots are reused meanwhile.
static void *count_up(void *mistakes) {
    for (int round = 0; round < ROUNDS; round++) {
        thymos_agent copy;
        *(int *)mistakes += thymos_agent_event(shared, bump, NULL, 0) != THYMOS_OK;
        *(int *)mistakes += thymos_agent_clone(shared, &copy) != THYMOS_OK;
        *(int *)mistakes += thymos_agent_free(copy) != THYMOS_OK;
        *(int *)mistakes += thymos_agent_tick(copy) != THYMOS_ERROR_HANDLE;
    }
    return NULL;
}

static void *tick_and_free(void *frees) {
    for (int round = 0; round < ROUNDS; round++) thymos_agent_tick(shared);
    *(int *)frees += thymos_agent_free(shared) == THYMOS_OK;
    return NULL;
}

static int sum_over_threads(void *(*work)(void *)) {
    pthread_t threads[THREADS];
    int counts[THREADS] = {0}, sum = 0;
    for (int at = 0; at < THREADS; at++) CHECK(pthread_create(&threads[at], NULL, work, &counts[at]) == 0);
    for (int at = 0; at < THREADS; at++) {
        CHECK(pthread_join(threads[at], NULL) == 0);
        sum += counts[at];
    }
    return sum;
}

void test_threads(void) {
    shared = agent_of(parse("fluent n: int 0..9999 = 0  event bump { effect n = n + 1 }"), 0);
    bump = name("bump");
    REFUSED(thymos_agent_finish(shared, bump), THYMOS_ERROR_NAME, "not an action");

    CHECK(sum_over_threads(count_up) == 0);
    CHECK(answers(shared, "n", "1200"));
    CHECK(sum_over_threads(tick_and_free) == 1);
    // The others' errors have not replaced this thread's.
    CHECK(strstr(thymos_error_message(), "not an action"));
}
