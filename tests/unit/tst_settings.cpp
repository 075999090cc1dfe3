#include "project/EquivalentCommand.h"
#include "project/Project.h"
#include "project/ProjectSecrets.h"
#include "project/SettingsTable.h"
#include "store/RecordJson.h"
#include "support/Checks.h"

#include <QProcess>

using namespace basquin;
using namespace basquin::test;

namespace {

// Of every row that a campaign of this mode has.
Json valuesOf(const CampaignSettings& settings)
{
    Json values;
    for (const Setting& row : allSettings()) {
        if (row.uses & useOf(settings.mode))
            values[row.key.empty() ? row.flag : row.key] = row.member.get(settings);
    }
    return values;
}

// Gives the row the first of some plausible values that it accepts and that changes anything.
bool setToSample(CampaignSettings& settings, const Setting& row)
{
    static const std::string file = scratchFile("it's a file", "");
    Arguments candidates{"-Dname=a 'b'",         "0.3",  "7",    "9",  "hard", "true", "false",
                         "http://127.0.0.1:9/a", "spin", "hang", "1/4"};
    if (row.type.form == ValueType::Form::Path || row.type.form == ValueType::Form::Variable)
        candidates = {row.type.form == ValueType::Form::Path ? file : "NAME"};
    const Json before = valuesOf(settings);
    return std::ranges::any_of(candidates, [&](const std::string& word) {
        return !row.take(settings, word) && valuesOf(settings) != before
            && (!row.type.isList || !row.take(settings, word == "NAME" ? "OTHER" : word));
    });
}

// The arguments that a shell would pass.
Arguments wordsOf(const std::string& command)
{
    QProcess shell;
    shell.start("sh", {"-c", QString::fromStdString(R"(basquin() { printf '%s\0' "$@"; }; )" + command)});
    shell.waitForFinished();
    Arguments words;
    for (const QByteArray& word : shell.readAllStandardOutput().split('\0'))
        words.push_back(word.toStdString());
    words.pop_back();
    return words;
}

Result<CampaignSettings> settingsFrom(const std::string& command, CampaignMode mode)
{
    CampaignSettings settings{mode};
    const Arguments words = wordsOf(command);
    for (size_t i = mode == CampaignMode::InProcess ? 2 : 1; i < words.size(); ++i) {
        const auto [flag, joinedValue] = splitOnce(words[i], '=');
        const auto row = std::ranges::find_if(allSettings(), [&, flag = flag](const Setting& each) {
            return each.flag == flag && (each.uses & useOf(mode));
        });
        if (row == allSettings().end())
            return Problem{ExitCode::BadInput, words[i] + " is no flag, in " + command};
        const std::string value = row->type.form == ValueType::Form::Switch ? jsonText(row->defaultValue() == false)
            : joinedValue.empty()                                           ? words.at(++i)
                                                                            : std::string(joinedValue);
        if (const auto problem = row->take(settings, value))
            return *problem;
    }
    return settings;
}

} // namespace

// The table of settings, and all that is derived from it without a window.
class TestSettings : public QObject {
    Q_OBJECT

private slots:
    void everyRowRoundTrips_data();
    void everyRowRoundTrips();
    void rowsAreDistinctAndInTheHelp();
    void budgetsHaveDefaultsThatAreNotGiven();
    void namesEachBadValue_data();
    void namesEachBadValue();
    void laterModeFlagsWin();
    void theStoredSetupHoldsNoSecret();
    void theCommandHoldsNoSecret();
    void theCommandLeavesOutWhatWouldBeRefused();
    void aShellReadsQuotedWordsBack();
    void aStoredSetupSkipsWhatItDoesNotKnow();
};

void TestSettings::everyRowRoundTrips_data()
{
    QTest::addColumn<size_t>("index");
    QTest::addColumn<int>("modeNumber");
    for (size_t i = 0; i < allSettings().size(); ++i) {
        const Setting& row = allSettings()[i];
        for (const auto mode : {CampaignMode::Explore, CampaignMode::Load, CampaignMode::InProcess}) {
            if (row.uses & useOf(mode))
                QTest::newRow((nameOf(mode) + " " + row.flag + " " + row.key).c_str()) << i << static_cast<int>(mode);
        }
    }
}

void TestSettings::everyRowRoundTrips()
{
    QFETCH(size_t, index);
    QFETCH(int, modeNumber);
    const Setting& row = allSettings().at(index);
    const auto mode = static_cast<CampaignMode>(modeNumber);
    CampaignSettings given{mode};
    given.policy.modes[Kind::Hang] = Policy::Mode::Off; // for --soft to change
    if (const Setting* needed = findSetting(row.details.needs); needed && (needed->uses & useOf(mode)))
        QVERIFY(setToSample(given, *needed));
    QVERIFY2(setToSample(given, row), "add a value that it accepts to the candidates");

    const auto fromCommand = settingsFrom(commandFor(given), mode);
    QVERIFY2(fromCommand, fromCommand ? "" : fromCommand.problem().message.c_str());
    CHECK_EQUAL(valuesOf(*fromCommand), valuesOf(given));
    if (row.key.empty())
        return;

    const std::string path = scratchPath("shop.basquin.json");
    Project project = defaultProject(path);
    project.adopt(given);
    QVERIFY(!writeProject(path, project));
    QVERIFY(Json::parse(contentsOf(path))
                .contains(Json::json_pointer("/" + QString(row.key.c_str()).replace('.', '/').toStdString())));
    CampaignSettings fromFile = readProject(path)->settingsFor(mode);
    fromFile.baselinePath.clear();
    CHECK_EQUAL(valuesOf(fromFile), valuesOf(given));

    const CampaignSettings fromStore = settingsOf(setupFromJson(toJson(setupOf(given))), mode);
    CHECK_EQUAL(row.member.get(fromStore), row.member.get(given));
}

void TestSettings::rowsAreDistinctAndInTheHelp()
{
    for (const auto& [command, mode] : {std::pair("explore", CampaignMode::Explore),
                                        {"load", CampaignMode::Load},
                                        {"run", CampaignMode::InProcess}}) {
        const std::string help = runBasquin({command, "--help"}).out;
        for (const Setting& row : allSettings()) {
            if (!(row.uses & useOf(mode)) || row.flag.empty())
                continue;
            CHECK_CONTAINS(help, "  " + row.flag + " ");
            if (row.key.empty())
                continue;
            QVERIFY2(!row.label.empty() && findSetting(row.key) == &row, row.key.c_str());
            CampaignSettings settings{mode};
            QVERIFY(setToSample(settings, row));
            CHECK_EQUAL(Json::diff(valuesOf({mode}), valuesOf(settings)).size(), 1);
        }
    }
}

void TestSettings::budgetsHaveDefaultsThatAreNotGiven()
{
    const std::string explore = runBasquin({"explore", "--help"}).out;
    CHECK_CONTAINS(explore, "may take (default: 1 s)");
    CHECK_CONTAINS(explore, "may allocate (default: 64 MB)");
    CHECK_CONTAINS(runBasquin({"load", "--help"}).out, "Each route's p99 (default: 1 s)");

    const Policy policy = parseProject(R"({"formatVersion": 1})", "p.basquin.json")->explore.policy;
    QVERIFY(!policy.latencyMs && !policy.heapKb);
    CHECK_EQUAL(policy.latencyBudgetMs(), 1000);
    CHECK_EQUAL(policy.heapBudgetKb(), 65536);

    // The default's own figure, once typed, is a budget that was given.
    CampaignSettings settings;
    settings.policy.latencyMs = 1000;
    CHECK_CONTAINS(commandFor(settings), "--latency-ms 1000");
}

void TestSettings::namesEachBadValue_data()
{
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* line, const char* message) { QTest::newRow(line) << line << message; };
    row("explore --threads 1.5", "--threads: '1.5' is not a whole number from 0 to 1000");
    row("load --p99-ms fast", "--p99-ms: 'fast' is not a number from 0 to");
    row("load --max-error-share 5", "'5' is not a number from 0 to 1");
    row("run X --timeout 0", "'0' is not a time above zero");
    row("explore --mode off", "'off' is not soft or hard");
    row("serve a.war --tomcat 8", "'8' is not 9 or 11");
    row("explore --off spin,spun", "'spun' is not 'all' or a comma-separated list of");
    row("attach 1 --include com.a,", "'' is not a package");
    row("explore --shard 4/4", "'4/4' is not a shard");
    row("explore --env =hunter2", "a variable has no name");
    row("explore --url ann:hunter2@127.0.0.1/a", "is not a URL");
    row("push x --dashboard http://ann:hunter2@127.0.0.1", "the URL holds credentials");
    row("explore --retest ", "--retest: it is empty; give DIR");
    row("run X --retest d --iterations 1", "not expected");
    row("load --url http://127.0.0.1:9 --grammar g --out o --requests 1 --classes c", "--classes requires --jacoco");
}

void TestSettings::namesEachBadValue()
{
    QFETCH(QString, line);
    QFETCH(QString, message);
    Arguments arguments;
    for (const QString& word : line.split(' '))
        arguments.push_back(word.toStdString());
    const Ended ended = runBasquin(arguments);
    CHECK_EXIT(ended, 2);
    CHECK_CONTAINS(ended.err, message.toStdString());
    QVERIFY(!contains(ended.err, "hunter2"));
}

void TestSettings::laterModeFlagsWin()
{
    const Policy policy =
        settingsFrom("basquin explore --hard all --soft heap,spin --off spin", CampaignMode::Explore)->policy;
    QVERIFY(policy.modeOf(Kind::Hang) == Policy::Mode::Hard && policy.modeOf(Kind::Heap) == Policy::Mode::Soft);
    QVERIFY(!policy.watches(Kind::Spin));
    QVERIFY(findSetting("--mode") < findSetting("--hard") && findSetting("--hard") < findSetting("--soft")
            && findSetting("--soft") < findSetting("--off"));
}

void TestSettings::theStoredSetupHoldsNoSecret()
{
    CampaignSettings settings;
    settings.target.tomcat.java = {{"-Xmx1g", "-Ddb.password=sesame"}, {}, {{"KEY", "sesame"}}};
    const Json stored = toJson(setupOf(settings));
    QVERIFY(!contains(stored.dump(), "sesame"));
    CHECK_EQUAL(settingsOf(setupFromJson(stored), settings.mode).target.tomcat.java.options,
                Json{"-Xmx1g", "-Ddb.password=${env:DB_PASSWORD}"});
}

void TestSettings::theCommandHoldsNoSecret()
{
    CampaignSettings settings;
    settings.target.tomcat.application = "/a.war";
    settings.target.tomcat.java.environment = {{"KEY", "hunter2"}};
    settings.target.tomcat.java.options = {"-Xmx1g", "-Ddb.password=hunter2", "-agentlib:x://ann:hunter2@h"};
    settings.environment = {{"LOGIN", "hunter2"}};
    CHECK_EQUAL(commandFor(settings),
                "basquin explore --war /a.war --jvm=-Xmx1g --jvm='-Ddb.password=${env:DB_PASSWORD}' "
                "--jvm '${env:JVM_OPTION_3}' --env KEY");
    CHECK_EQUAL(joined(variablesNeededBy(settings.target), " "), "DB_PASSWORD JVM_OPTION_3 KEY");
    QVERIFY(!contains(jsonText(toJson(setupOf(settings))), "hunter2"));

    settings.target = {"https://ann:hunter2@127.0.0.1/shop?key=hunter2"};
    CHECK_EQUAL(commandFor(settings), "basquin explore --url https://127.0.0.1/shop");
    CHECK_EQUAL(maskedUrl(settings.target.url), "https://••••••@127.0.0.1/shop?••••••");
    CHECK_EQUAL(maskedUrl("http://127.0.0.1/@ann"), "http://127.0.0.1/@ann");
}

void TestSettings::theCommandLeavesOutWhatWouldBeRefused()
{
    CampaignSettings settings;
    settings.target.url = "http://127.0.0.1:9";
    settings.restarts = 0; // it needs --war
    settings.policy.heapKb = 5;
    settings.plan.rate = 2.5;
    CHECK_EQUAL(commandFor(settings), "basquin explore --url http://127.0.0.1:9 \\\n  --heap-kb 5");
    settings.mode = CampaignMode::Load;
    CHECK_EQUAL(commandFor(settings), "basquin load --url http://127.0.0.1:9 \\\n  --rate 2.5");
}

void TestSettings::aShellReadsQuotedWordsBack()
{
    for (const char* word : {"", "plain", "it's", "$HOME `x` \"y\" \\", "a\n", "~", "*;&"})
        CHECK_EQUAL(wordsOf("basquin " + shellQuoted(word)), Arguments{word});
}

void TestSettings::aStoredSetupSkipsWhatItDoesNotKnow()
{
    CampaignSetup setup;
    setup.policy.heapKb = 2048;
    setup.settings = {
        {"later", {"1"}}, {"seed", {"-1"}}, {"triageSeconds", {"5s"}}, {"maxBodyMb", {}}, {"--allow-remote", {"true"}}};
    CampaignSettings expected;
    expected.policy.heapKb = 2048;
    expected.triage = std::chrono::seconds(5);
    CHECK_EQUAL(valuesOf(settingsOf(setup, CampaignMode::Explore)), valuesOf(expected));
}

QTEST_GUILESS_MAIN(TestSettings)
#include "tst_settings.moc"
