// Typing in a large grammar, and importing a large recording. With no display, it paints off screen.
#include "common/Json.h"
#include "editor/GrammarPage.h"
#include "support/Process.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QTest>
#include <QTextBlock>

#include <cstdio>

using namespace basquin;
using namespace basquin::test;

namespace {

std::string largeGrammar()
{
    std::string text;
    for (int block = 0; block < 250; ++block) {
        std::string lines = "# Part N\n$idN = ~SKU-[0-9]{1,4} | <int> | <empty>\n$textN = Batch ${idN} | <string>\n"
                            "/partN/item?id=${idN}\n@sequence partN\n  /partN/form?id=${idN} <<token=input:_token\n"
                            "  POST /partN/save _token=${{token}}&text=${textN}\n    @accept /partN/item\n";
        replaceAll(lines, "N", std::to_string(block));
        text += lines;
    }
    return text;
}

class PaintCounter : public QObject {
public:
    int paints = 0;

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

// Returns the slowest key, in milliseconds. The pauses vary, so that keys meet the parser's results arriving.
double typeInto(QPlainTextEdit& edit, const char* name)
{
    PaintCounter counter;
    edit.viewport()->installEventFilter(&counter);
    edit.setTextCursor(QTextCursor(edit.document()->findBlockByNumber(1000)));
    edit.centerCursor();
    QTest::qWait(1000);
    std::vector<double> times;
    for (const QChar key : QString("/typed?a=${id125}&b=${text12} <<t=input:x\n").repeated(5)) {
        QTest::qWait(40 + static_cast<int>(times.size() * 7 % 90));
        const int paints = counter.paints;
        const Instant start = Clock::now();
        QTest::keyClick(&edit, key == '\n' ? '\r' : key.toLatin1());
        while (counter.paints == paints)
            QCoreApplication::processEvents();
        times.push_back(millisecondsOf(Clock::now() - start));
    }
    std::ranges::sort(times);
    std::printf("%s: %zu keys to repaint; median %.1f ms, p99 %.1f ms, slowest %.1f ms\n", name, times.size(),
                times[times.size() / 2], times[times.size() * 99 / 100], times.back());
    return times.back();
}

bool typingIsQuick()
{
    QPlainTextEdit peer(QString::fromStdString(largeGrammar()));
    peer.resize(780, 720);
    peer.show();
    typeInto(peer, "A bare QPlainTextEdit");
    peer.hide();

    ui::GrammarPage page;
    page.resize(1100, 720);
    page.show();
    page.openDraft(largeGrammar());
    return typeInto(*page.findChild<QPlainTextEdit*>(), "The editor, on 2,000 lines (target: under 16 ms)") < 16;
}

// The shop's recording again and again, with other paths and with pages of 30 KB.
std::string largeHar()
{
    Json entries = Json::parse(contentsOf(inSource("tests/fixtures/shop.har"))).at("log").at("entries");
    std::string padding;
    while (padding.size() < 30'000)
        padding += "<li><a href=\"item?id=SKU-" + std::to_string(padding.size()) + "\">An item of the shop</a></li>\n";
    for (Json& entry : entries) {
        entry.erase("startedDateTime");
        if (Json& content = entry["response"]["content"]; content.contains("text"))
            content["text"] = content["text"].get<std::string>() + padding;
    }
    const std::string visit = entries.dump();
    std::string har = R"({"log": {"entries": [)";
    for (int round = 0; har.size() < 100 << 20; ++round) {
        std::string next = visit.substr(1, visit.size() - 2);
        replaceAll(next, "review",
                   "review" + std::string{static_cast<char>('a' + round % 26), static_cast<char>('a' + round / 26)});
        har += (round > 0 ? "," : "") + next;
    }
    return har + "]}}";
}

bool importingIsQuick()
{
    const std::string path = scratchFile("large.har", largeHar());
    const auto secondsFor = [](const std::string& program, const Arguments& arguments) {
        const Instant start = Clock::now();
        const Ended ended = Process(program, arguments).wait();
        if (ended.exitCode != 0)
            throw std::runtime_error(ended.text());
        std::printf("%s", ended.err.c_str());
        return secondsOf(Clock::now() - start);
    };
    const double peer = secondsFor("python3", {"-c", "import json, sys; json.load(open(sys.argv[1]))", path});
    const double seconds = secondsFor(basquinProgram(), {"import", path});
    std::printf("A HAR of 100 MB imports in %.1f s (target: under 10), %.1f times Python's parsing of it\n", seconds,
                seconds / peer);
    return seconds < 10;
}

} // namespace

int main(int argc, char** argv)
try {
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    qputenv("XDG_CONFIG_HOME", scratchPath("config").c_str());
    qputenv("XDG_DATA_HOME", scratchPath("data").c_str());
    const bool typing = typingIsQuick();
    return importingIsQuick() && typing ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
