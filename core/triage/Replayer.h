#pragma once

#include "target/Prober.h"
#include "model/Finding.h"
#include "model/Policy.h"

namespace basquin {

// What replays need: a target to fire at, the rules to judge by, and an end.
struct Replayer {
    Prober& prober;
    const Policy& policy;
    // Asked between firings.
    std::function<bool()> mustStop;

    // Fires with an empty cookie jar, and gives what it shows of the finding's fault.
    std::optional<Finding> show(const Finding& finding, const Recipe& recipe, std::string_view option = {}) const;
    // False when it had to stop first.
    bool waitUntil(Duration limit, const std::function<bool()>& condition) const;
};

// Replays a fault that one request shows, and records "reproduced n of m" and the costly evidence.
void confirmByReplay(const Replayer& replayer, Finding& finding, const Recipe* fallback);

// Whether the firing left a thread, an executor or a task behind on the leak's route.
bool leavesSomething(const Firing& firing, const Finding& finding);

// Replays all these thread and executor leaks together, since each needs a wait.
void confirmLeaks(const Replayer& replayer, std::vector<Finding>& leaks);

// Fires once and waits for a spin or a deadlock on any thread.
void confirmStall(const Replayer& replayer, Finding& finding);

// Which of these recipes sets one more thread running in the spin's code. Null if none does.
const Recipe* findSpinTrigger(const Replayer& replayer, const std::string& site, const std::vector<Recipe>& suspects);

} // namespace basquin
