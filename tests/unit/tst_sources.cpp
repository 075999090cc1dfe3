#include "common/Files.h"
#include "report/CampaignCode.h"
#include "report/Reports.h"
#include "store/Baseline.h"
#include "store/CampaignList.h"
#include "support/Checks.h"

#include <filesystem>

using namespace basquin;
using namespace basquin::test;

namespace {

void put(const std::string& path, const std::string& text)
{
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    QVERIFY(!writeFile(path, text));
}

std::string copyOfCampaign()
{
    const std::string folder = scratchPath("campaigns") + "/first";
    std::filesystem::create_directories(folder);
    std::filesystem::copy(inSource("tests/fixtures/format-1/campaign"), folder);
    return folder;
}

} // namespace

class TestSources : public QObject {
    Q_OBJECT

private slots:
    void aFrameNamesItsFile()
    {
        QVERIFY(placeOfFrame("* shop.Cart$1.add(Cart.java:7)") == (SourcePlace{"shop/Cart.java", 7}));
        QVERIFY(placeOfFrame("* org.apache.jsp.parts.a_jsp._jspService(parts/a.jsp:3)")
                == (SourcePlace{"parts/a.jsp", 3}));
        QVERIFY(!placeOfFrame("java.lang.Thread.sleep(Native Method)"));
    }

    void sourcesAreFoundBesideABuild()
    {
        const std::string root = scratchPath("build");
        for (const char* file : {"/pom.xml", "/web/pom.xml", "/web/target/app.war", "/web/target/app/index.jsp",
                                 "/web/src/main/webapp/admin/index.jsp", "/web/src/main/webapp/index.jsp",
                                 "/core/src/test/java/a/Cart.java", "/core/src/main/java/a/Cart.java"})
            put(root + file, "");
        const Sources sources(sourcesBeside(root + "/web/target/app.war"));
        CHECK_EQUAL(sources.find("a/Cart.java")->path, root + "/core/src/main/java/a/Cart.java");
        CHECK_EQUAL(sources.find("index.jsp")->path, root + "/web/src/main/webapp/index.jsp");
        QVERIFY(!sources.find("b/Cart.java") && !sources.find("art.java"));
    }

    void aJarIsReadInAnyCharacterSet()
    {
        const std::string root = scratchPath("jar");
        put(root + "/src/a/Cart.java", "// Andr\xe9\r\nclass Cart {}\r\n");
        CHECK_EXIT(Process("jar", {"cf", root + "/app-sources.jar", "-C", root + "/src", "a"}).wait(), 0);
        const Sources sources(sourcesBeside(root + "/app.jar"));
        CHECK_EQUAL(*sources.find("a/Cart.java")->read(), "// Andr\xef\xbf\xbd\nclass Cart {}\n");
        CHECK_CONTAINS(checkSources({root + "/src/a/Cart.java"})->message, "is neither a folder nor a jar");
    }

    void reportsHoldNamedSourcesAndReviews()
    {
        const std::string root = scratchPath("named");
        put(root + "/a/Cart.java", "one\n<two>\nthree\n");
        StoredCampaign campaign{.findings = {makeFinding(Kind::Spin, "GET /", 1)}};
        campaign.findings[0].stack = {"* a.Cart.add(Cart.java:2)"};
        addReviews(campaign.findings, {{campaign.findings[0].id, {Review::State::Confirmed, "=see <Ann>"}}});
        QVERIFY(!contains(renderReport(campaign, ReportFormat::Html), "&#60;two&#62;"));
        campaign.setup.settings["sources"] = {root};
        CHECK_CONTAINS(renderReport(campaign, ReportFormat::Html), "&#62;    2  &#60;two&#62;");
        CHECK_CONTAINS(renderReport(campaign, ReportFormat::Csv), ",critical,\"confirmed\",\"'=see <Ann>\"\r\n");
        for (const auto format :
             {ReportFormat::Text, ReportFormat::Json, ReportFormat::Html, ReportFormat::Junit, ReportFormat::Sarif})
            CHECK_CONTAINS(renderReport(campaign, format), "=see ");
    }

    void coverageHasOwnersAndLines()
    {
        const auto report = readCoverageReport(copyOfCampaign());
        const CoverageRow& method = report->methods.at(0);
        const auto type = std::ranges::find(report->classes, method.owner, &CoverageRow::name);
        QVERIFY(type != report->classes.end());
        CHECK_EQUAL(type->owner, "shop");
        CHECK_EQUAL(report->lines.at(method.file).at(method.line).covered, 0);
    }

    void aCampaignIsRenamedAndDeleted()
    {
        const std::string first = copyOfCampaign();
        std::filesystem::create_directory(first + "/../taken");
        for (const char* name : {"", "..", "../out", "taken"})
            QVERIFY2(!renameCampaign(first, name), name);
        const auto renamed = renameCampaign(first, "before the fix");
        QVERIFY(bool(readCampaign(*renamed)));
        const std::string parent = std::filesystem::path(first).parent_path();
        QVERIFY(deleteCampaign(parent) && !deleteCampaign(*renamed));
        QVERIFY(listCampaigns(parent).empty() && std::filesystem::exists(parent + "/taken"));
    }
};

QTEST_GUILESS_MAIN(TestSources)
#include "tst_sources.moc"
