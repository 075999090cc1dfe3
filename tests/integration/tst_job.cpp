#include "common/Files.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/ScriptedServer.h"
#include "support/Services.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

class TestJob : public QObject {
    Q_OBJECT

private slots:
    void itsPodsWouldRunTheCampaign();
    void saysWhatAPodCannotHave();
    void canBeAppliedTwiceAndWithinTheLimit();
};

// Does what the kubelet would: lays the ConfigMap out, expands the arguments, and runs each shard.
void TestJob::itsPodsWouldRunTheCampaign()
{
    std::atomic<int> right = 0;
    const ScriptedServer target([&](const ScriptedServer::Peer& peer) {
        right += peer.target == "/item?id=SKU-1" ? 1 : 0;
        peer.respond(200);
    });
    const TestDashboard dashboard;
    const std::string values = std::filesystem::path(scratchFile("skus.txt", "SKU-1\n")).filename();
    const Ended rendered =
        runBasquin(Arguments{"job", "--image", "basquin:test", "--shards", "3", "--dashboard", dashboard.url}
                   + grammarOption("$sku = @" + values + "\n/item?id=${sku}")
                   + Arguments{"--", "load", "--url", target.url(), "--requests", "100", "--rate", "3000"});
    CHECK_EXIT(rendered, 0);
    QVERIFY(!contains(rendered.out, testToken));
    const Json items = Json::parse(rendered.out).at("items");
    const Json job = items.at(1).at("spec");
    CHECK_EQUAL(job.at("completionMode"), "Indexed");
    const Json pod = job.at("template").at("spec");
    CHECK_EQUAL(pod.at("containers").at(0).at("envFrom").at(0).at("secretRef").at("name"), "basquin");

    const std::string mount = scratchPath("mount");
    std::filesystem::create_directory(mount);
    for (const Json& item : pod.at("/volumes/0/projected/sources/0/configMap/items"_json_pointer))
        QVERIFY(!writeFile(mount + "/" + item.at("path").get<std::string>(),
                           items.at(0).at("data").at(item.at("key")).get<std::string>()));
    for (int shard = 0; shard < job.at("completions"); ++shard) {
        const std::string out = scratchPath("campaign");
        Arguments arguments = pod.at("containers").at(0).at("args");
        for (std::string& argument : arguments) {
            replaceAll(argument, "$(SHARD)", std::to_string(shard));
            replaceAll(argument, "/tmp/campaign", out);
            replaceAll(argument, "/grammar/", mount + "/");
        }
        CHECK_EXIT(runBasquin(arguments), 0);
        CHECK_EQUAL(readSummary(out).at("load").at("rate"), 1000);
    }
    CHECK_EQUAL(right.load(), 100);
    CHECK_EQUAL(dashboard.campaign("basquin").at("requests"), 100);
}

void TestJob::saysWhatAPodCannotHave()
{
    const Arguments job =
        Arguments{"job", "--image", "i", "--shards", "2", "--dashboard", "http://dashboard:7070"} + grammarOption("/");
    CHECK_CONTAINS(runBasquin(job + Arguments{"--", "explore", "--war", "a.war"}).err, "the pods get only the grammar");
    CHECK_CONTAINS(runBasquin(job + Arguments{"--", "load", "--retest=before"}).err, "the pods get only the grammar");
    CHECK_CONTAINS(runBasquin(job + Arguments{"--", "load", "--out=x"}).err, "the job sets --out=x itself");
    CHECK_CONTAINS(runBasquin(job + Arguments{"--name", "Big", "--", "load"}).err, "lower-case");
}

void TestJob::canBeAppliedTwiceAndWithinTheLimit()
{
    const auto jobWith = [](size_t bytes) {
        std::string values;
        while (values.size() < bytes)
            values += std::string(99, 'v') + "\n";
        const auto file = [&] { return std::filesystem::path(scratchFile("values.txt", values)).filename().string(); };
        return runBasquin(Arguments{"job", "--image", "i", "--shards", "2", "--dashboard", "http://dashboard:7070"}
                          + grammarOption("$a = @" + file() + "\n$b = @" + file() + "\n/${a}/${b}")
                          + Arguments{"--", "load"});
    };
    const Json items = Json::parse(jobWith(200'000).out).at("items");
    CHECK_EQUAL(items.size(), 3);
    for (const Json& item : items)
        QVERIFY(item.dump().size() < 256 << 10);
    QVERIFY(items.back().at("metadata") != Json::parse(jobWith(100).out).at("items").back().at("metadata"));
    CHECK_CONTAINS(jobWith(300'000).err, "larger than the 250 KB");
}

QTEST_GUILESS_MAIN(TestJob)
#include "tst_job.moc"
