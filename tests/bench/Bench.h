#pragma once

#include "support/Campaigns.h"
#include "support/Tomcats.h"

namespace basquin::test {

// How long a driver runs in each round.
inline const std::string roundTime = "5s";

struct Sent {
    double requests = 0;
    double seconds = 0;
};

// One driver's turn. Its CPU is that of its whole process, start-up and report included.
struct Round {
    double requestsPerSecond = 0;
    double driverMicroseconds = 0; // of CPU, a request
    double targetMicroseconds = 0;
};

struct Contender {
    std::string name;
    std::function<Sent()> run;
    bool runsInThisProcess = false;
    std::vector<Round> rounds;
};

// Each of these throws unless every request got a 200.
Sent runWrk(const std::string& url, int connections);
Sent runClean(const Arguments& campaign, const Pairs& environment = {});

// One Tomcat with the probe application, and the verdict on what is measured against it.
class Bench {
public:
    // Returns the program's exit code: 1 when a target was missed.
    static int run(int argc, char** argv, const std::function<void(Bench&)>& measure);

    std::string url() const { return m_tomcat->url; }
    // In place of the one that it has.
    void serve(const std::string& application);
    // Call it first, since the kernel keeps one peak for all children. --quick leaves it out.
    void checkPeakMemory(const std::string& what, double mostMegabytes, const Arguments& campaign);
    // A round to warm up, and then rounds in turns, so that a noisy moment falls on all alike. Prints the medians.
    void race(std::vector<Contender>& contenders, size_t roundCount = 7);
    void check(const std::string& what, double value, const std::string& target, bool met);

private:
    std::unique_ptr<TestTomcat> m_tomcat = TestTomcat::serve("probe11");
    bool m_quick = false;
    bool m_missed = false;
};

// The median over the rounds of one's figure divided by the other's.
double ratio(const Contender& one, const Contender& other, double Round::*figure);

} // namespace basquin::test
