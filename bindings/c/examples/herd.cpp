// A herd in C++: files from a pack, a crowd that is driven by columns, a save, and a hot reload.

#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <thymos.h>
#include <vector>

namespace {

using Pack = std::map<std::string, std::string>;

void check(thymos_status status) {
    if (status < 0) throw std::runtime_error(thymos_error_message());
}

// Frees a handle at the end of its scope.
template <typename Handle, thymos_status (*release)(Handle)> struct Owned {
    Handle handle{};
    Owned() = default;
    Owned(const Owned &) = delete;
    Owned &operator=(const Owned &) = delete;
    ~Owned() { release(handle); }
    operator Handle() const { return handle; }
};
using Definition = Owned<thymos_definition, thymos_definition_free>;
using Crowd = Owned<thymos_crowd, thymos_crowd_free>;

std::string take(const thymos_answer &answer) {
    std::string text(answer.text, answer.size);
    thymos_answer_free(&answer);
    return text;
}

thymos_name name(const char *text) {
    thymos_name number;
    check(thymos_name_of(text, &number));
    return number;
}

void load(Pack &pack, const char *path, Definition &definition) {
    const auto read = [](void *context, const char *wanted, const void **data, size_t *size) noexcept -> int32_t {
        const Pack &files = *static_cast<Pack *>(context);
        const auto file = files.find(wanted);
        if (file == files.end()) return 0;
        *data = file->second.data();
        *size = file->second.size();
        return 1;
    };
    check(thymos_definition_load_with(path, read, &pack, &definition.handle));
}

// The wolf stands at one end of a row of sheep, a metre apart.
long count_runners(thymos_crowd herd) {
    static const thymos_name wolf = name("wolf"), channel = name("main"), run = name("run");
    size_t seats;
    check(thymos_crowd_seats(herd, &seats));
    std::vector<float> metres(seats);
    for (size_t seat = 0; seat < seats; seat++) metres[seat] = static_cast<float>(seat);
    std::vector<thymos_name> actions(seats);

    check(thymos_crowd_sense_column(herd, wolf, nullptr, 0, metres.data(), seats));
    check(thymos_crowd_tick(herd));
    check(thymos_crowd_action_column(herd, channel, actions.data(), seats));
    return std::count(actions.begin(), actions.end(), run);
}

} // namespace

int main() try {
    Pack pack{{"animals/prey.agent", "param wary = 20 in 0..500  fluent wolf: real 0..1000 = 1000\n"
                                     "emotion fear { poss wolf < wary }"},
              {"animals/sheep.agent", "import \"prey.agent\"  action run\n"
                                      "behaviour bolt { when aroused(fear)  do { run } }"}};
    Definition sheep;
    load(pack, "animals/sheep.agent", sheep);

    Crowd herd;
    check(thymos_crowd_new(sheep, &herd.handle));
    check(thymos_crowd_set_threads(herd, 2));
    std::vector<thymos_agent> members(1000);
    for (size_t seed = 0; seed < members.size(); seed++) check(thymos_crowd_spawn(herd, seed, &members[seed]));
    check(thymos_agent_set(members[300], name("wary"), 500));

    thymos_answer answer;
    check(thymos_crowd_snapshot(herd, THYMOS_FORMAT_BINARY, &answer));
    const std::string saved = take(answer);
    std::cout << count_runners(herd) << " sheep run\n";

    // A designer edits a file while the game runs, and the player loads the save.
    pack["animals/sheep.agent"] += "\nextend emotion fear { poss wolf < 50 }  fluent shorn: bool = false";
    Definition edited;
    load(pack, "animals/sheep.agent", edited);
    check(thymos_crowd_reload(herd, edited, &answer));
    std::cout << take(answer) << '\n';
    check(thymos_crowd_restore(herd, saved.data(), saved.size(), nullptr));
    std::cout << count_runners(herd) << " sheep run\n";
} catch (const std::runtime_error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
