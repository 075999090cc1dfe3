#include "Bench.h"

#include "common/Regex.h"

#include <QCoreApplication>

#include <cstdio>
#include <sys/resource.h>

namespace basquin::test {
namespace {

// RUSAGE_CHILDREN counts those that have ended.
rusage usageOf(int who)
{
    rusage usage{};
    getrusage(who, &usage);
    return usage;
}

double driverMicrosecondsOf(const Contender& contender)
{
    const rusage usage = usageOf(contender.runsInThisProcess ? RUSAGE_SELF : RUSAGE_CHILDREN);
    return static_cast<double>((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 + usage.ru_utime.tv_usec
                               + usage.ru_stime.tv_usec);
}

double cpuMicrosecondsOf(int64_t pid)
{
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(static_cast<pid_t>(pid), &clock) != 0 || clock_gettime(clock, &time) != 0)
        throw std::runtime_error("the JVM has gone");
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

double median(size_t count, const std::function<double(size_t)>& valueAt)
{
    std::vector<double> values(count);
    for (size_t i = 0; i < count; ++i)
        values[i] = valueAt(i);
    std::sort(values.begin(), values.end());
    return values[count / 2];
}

} // namespace

Sent runWrk(const std::string& url, int connections)
{
    const Ended ended = Process("wrk", {"-t1", "-c" + std::to_string(connections), "-d" + roundTime, url}).wait();
    if (ended.exitCode != 0 || contains(ended.out, "Non-2xx") || contains(ended.out, "Socket errors"))
        throw std::runtime_error("wrk: " + ended.text());
    return {std::stod(Regex(R"((\d+) requests in)").find(ended.out).value()),
            std::stod(Regex(R"(requests in ([\d.]+)s)").find(ended.out).value())};
}

Sent runClean(const Arguments& campaign, const Pairs& environment)
{
    const Results results = RunningCampaign(campaign, environment).wait(std::chrono::hours(1));
    const bool unmeasured = campaign.front() == "explore"
        && (results.at("/measurements/received") != results.at("/requests") || results.at("/coverage").is_null());
    if (results.exitCode != 0 || results.at("/statuses/200") != results.at("/requests") || unmeasured)
        throw std::runtime_error(results.text());
    return {results.number("/requests"), results.number("/elapsedSeconds")};
}

int Bench::run(int argc, char** argv, const std::function<void(Bench&)>& measure)
{
    const auto application = QCoreApplication::instance() ? nullptr : std::make_unique<QCoreApplication>(argc, argv);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        Bench bench;
        bench.m_quick = QCoreApplication::arguments().contains("--quick");
        measure(bench);
        return bench.m_missed ? 1 : 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "The benchmark could not run: %s\n", error.what());
        return 2;
    }
}

void Bench::serve(const std::string& application)
{
    m_tomcat.reset();
    m_tomcat = TestTomcat::serve(application);
}

void Bench::checkPeakMemory(const std::string& what, double mostMegabytes, const Arguments& campaign)
{
    if (m_quick)
        return;
    runClean(campaign);
    const double megabytes = static_cast<double>(usageOf(RUSAGE_CHILDREN).ru_maxrss) / 1024;
    check("Peak driver memory over " + what + ", in MB", megabytes, "under " + fixed(mostMegabytes, 0),
          megabytes < mostMegabytes);
}

void Bench::race(std::vector<Contender>& contenders, size_t roundCount)
{
    for (size_t round = 0; round <= roundCount; ++round) {
        for (Contender& contender : contenders) {
            const double driverBefore = driverMicrosecondsOf(contender);
            const double targetBefore = cpuMicrosecondsOf(m_tomcat->jvmPid);
            const auto [requests, seconds] = contender.run();
            if (round > 0)
                contender.rounds.push_back({requests / seconds,
                                            (driverMicrosecondsOf(contender) - driverBefore) / requests,
                                            (cpuMicrosecondsOf(m_tomcat->jvmPid) - targetBefore) / requests});
        }
    }
    std::printf("Medians of %zu rounds of %s    requests/s   driver CPU µs   JVM CPU µs\n", roundCount,
                roundTime.c_str());
    for (const Contender& contender : contenders) {
        const auto of = [&](double Round::*figure) {
            return median(roundCount, [&](size_t round) { return contender.rounds[round].*figure; });
        };
        std::printf("%-28s %10.0f %15.1f %12.1f\n", contender.name.c_str(), of(&Round::requestsPerSecond),
                    of(&Round::driverMicroseconds), of(&Round::targetMicroseconds));
    }
}

void Bench::check(const std::string& what, double value, const std::string& target, bool met)
{
    std::printf("%s: %.2f (%s: %s)\n", what.c_str(), value, target.c_str(), met ? "met" : "MISSED");
    m_missed |= !met;
}

double ratio(const Contender& one, const Contender& other, double Round::*figure)
{
    return median(one.rounds.size(),
                  [&](size_t round) { return one.rounds[round].*figure / other.rounds[round].*figure; });
}

} // namespace basquin::test
