// What the window costs a campaign, and how it copes with a large one. With no display, it paints off screen.
#include "Bench.h"
#include "campaign/Timeline.h"
#include "editor/GrammarPage.h"
#include "grammar/GrammarFile.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "shell/MainWindow.h"
#include "shell/RunBar.h"
#include "store/StoreWriter.h"
#include "tryit/MessageView.h"

#include <QApplication>
#include <QEventLoop>
#include <QTimer>

#include <cstdio>

using namespace basquin;
using namespace basquin::test;
using namespace std::chrono_literals;

namespace {

double millisecondsFor(const std::function<void()>& work)
{
    const Instant start = Clock::now();
    work();
    return millisecondsOf(Clock::now() - start);
}

// Returns the longest that the event loop went without turning, in milliseconds.
double awaitRest(ui::Engine& engine)
{
    QEventLoop loop;
    QTimer pulse;
    Instant last = Clock::now();
    Duration longest{};
    pulse.callOnTimeout([&] {
        longest = std::max(longest, Clock::now() - last);
        last = Clock::now();
        if (!engine.isBusy())
            loop.quit();
    });
    pulse.start(20);
    loop.exec();
    return millisecondsOf(longest);
}

void raceTheCommandLine(Bench& bench, ui::MainWindow& window)
{
    ui::Workspace& workspace = window.workspace();
    const Arguments grammar = grammarOption("/trivial");
    Project project = workspace.form->base();
    project.explore.target.url = bench.url();
    project.explore.duration = 5s;
    project.explore.triage = 0s;
    workspace.form->setProject(project);
    workspace.editor->open(QString::fromStdString(grammar.back()));

    double longestStall = 0;
    const auto inWindow = [&] {
        window.findChild<ui::RunBar*>()->startWanted();
        longestStall = std::max(longestStall, awaitRest(workspace.engine));
        const Summary& summary = workspace.results->summary();
        if (summary.exitCode != 0 || summary.measurements->received != summary.requests)
            throw std::runtime_error("the window's campaign was not clean");
        return Sent{static_cast<double>(summary.requests), summary.elapsedSeconds};
    };
    const Arguments explore{"explore", "--url",        bench.url(), "--duration", roundTime, "--triage",
                            "0s",      "--latency-ms", "500",       "--heap-kb",  "16384"};
    std::vector<Contender> contenders{{"basquin explore", [&] { return runClean(explore + grammar); }},
                                      {"the window, on Overview", inWindow, true}};
    bench.race(contenders);
    const double share = ratio(contenders[1], contenders[0], &Round::requestsPerSecond);
    bench.check("The window's rate, as a share of the command line's", share, "at least 0.9", share >= 0.9);
    bench.check("The longest stall of the event loop, in ms", longestStall, "under 100", longestStall < 100);
}

// An hour of a million requests on 200 routes. `eachSecond` sees it grow.
Summary anHour(const std::function<void(const Summary&)>& eachSecond)
{
    Summary summary{
        .mode = CampaignMode::Explore, .state = CampaignState::Running, .coverage = CoverageSummary{0, 4000}};
    for (int route = 0; route < 200; ++route)
        summary.routes.push_back(
            {"GET /route/" + std::to_string(route), route + 1, 5000, {{"200", 5000}}, {}, Percentiles{1, 2, 3, 4, 5}});
    Timeline timeline;
    for (int second = 1; second <= 3600; ++second) {
        Histogram recent;
        recent.record(1ms * (second % 50));
        summary.elapsedSeconds = second;
        summary.requests = second * 278;
        timeline.advance(second, summary.requests, recent, {0, 0, {}, second, 20 + second % 7, second << 14}, false);
        summary.timeline = timeline.points();
        eachSecond(summary);
    }
    return summary;
}

double residentMegabytes()
{
    return std::stod(std::string(split(contentsOf("/proc/self/statm"), ' ').at(1))) * 4096 / (1 << 20);
}

void watchAnHour(Bench& bench, ui::MainWindow& window)
{
    ui::ResultsPage& results = *window.workspace().results;
    results.clear();
    window.showPage(ui::Page::Overview);
    double early = 0;
    anHour([&](const Summary& summary) {
        results.apply({summary});
        if (summary.elapsedSeconds == 600)
            early = residentMegabytes();
        if (static_cast<int>(summary.elapsedSeconds) % 10 == 0) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    });
    const double growth = residentMegabytes() - early;
    bench.check("Memory gained from the tenth minute of charts to the sixtieth, in MB", growth, "under 5", growth < 5);
}

void openALargeCampaign(Bench& bench, ui::MainWindow& window)
{
    const Summary summary = anHour([](const Summary&) {});
    const Grammar grammar =
        parseGrammarSources({"$q = <string>\n@sequence s\n  /form <<t=input:token\n  POST /save t=${{t}}&q=${q}", {}})
            .grammar;
    Random random(1);
    std::vector<Finding> findings;
    for (size_t i = 0; i < 10'000; ++i) {
        Finding& finding = findings.emplace_back(
            makeFinding(Kind::ServerError, summary.routes[i % 200].route, 1, "cause " + std::to_string(i)));
        finding.summary = "It threw IllegalStateException, and answered 500.";
        finding.recipe = drawRecipe(grammar, grammar.entries.front(), random);
        finding.stack.assign(20, "* com.example.shop.OrderService.place(OrderService.java:" + std::to_string(i) + ")");
        finding.response = std::string(1000, 'x');
    }
    const std::string folder = scratchPath("large");
    auto store = StoreWriter::create(folder, {}, summary);
    (*store)->put(summary, findings);
    (*store)->close();

    const double peer = millisecondsFor([&] { readSummary(folder); });
    const double opening = millisecondsFor([&] {
        window.open(QString::fromStdString(folder));
        awaitRest(window.workspace().engine);
        window.showPage(ui::Page::Findings);
        window.grab();
    });
    if (window.workspace().results->findings().size() != findings.size())
        throw std::runtime_error("the campaign did not open whole");
    std::printf("Parsing its summary.json takes %.0f ms.\n", peer);
    bench.check("Opening 10,000 findings and painting their table, in ms", opening, "under 1000", opening < 1000);
}

void showAHugeLine(Bench& bench)
{
    std::string body;
    while (body.size() < 5 << 20)
        body += "<li class=\"item\"><a href=\"/item?id=" + std::to_string(body.size()) + "\">An item</a></li>";
    ui::MessageView view("Response");
    view.show();
    const double showing = millisecondsFor([&] {
        view.setMessage("HTTP 200\nContent-Type: text/html\n\n", body);
        view.grab();
    });
    bench.check("Colouring and painting a response of one 5 MB line, in ms", showing, "under 100", showing < 100);
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    qputenv("XDG_CONFIG_HOME", scratchPath("config").c_str());
    qputenv("XDG_DATA_HOME", scratchPath("data").c_str());
    qputenv("BASQUIN_TOKEN", testToken.c_str());
    return Bench::run(argc, argv, [](Bench& bench) {
        ui::MainWindow window;
        window.show();
        watchAnHour(bench, window);
        openALargeCampaign(bench, window);
        showAHugeLine(bench);
        if (!QCoreApplication::arguments().contains("--quick"))
            raceTheCommandLine(bench, window);
    });
}
