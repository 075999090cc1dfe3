#include "report/CoverageReport.h"

#include "common/Counts.h"
#include "common/Text.h"

#include <QFile>
#include <QXmlStreamReader>

#include <algorithm>

namespace basquin {

namespace {

// An element of the report takes its file from the one around it.
CoverageRow rowOfElement(const QXmlStreamReader& xml, const CoverageRow& around)
{
    const auto attributes = xml.attributes();
    const auto text = [&](const char* name) { return attributes.value(name).toString().toStdString(); };
    CoverageRow row{
        .name = text("name"), .owner = around.name, .file = around.file, .line = attributes.value("line").toInt()};
    if (xml.name() == u"package")
        row.file = row.name.empty() ? "" : row.name + "/";
    else if (xml.name() == u"class" || xml.name() == u"sourcefile")
        row.file += text(xml.name() == u"class" ? "sourcefilename" : "name");
    else if (xml.name() == u"method")
        row.name = around.name + "." + row.name + (row.line > 0 ? ":" + text("line") : "");
    replaceAll(row.name, "/", ".");
    if (row.name.empty())
        row.name = "(no package)";
    return row;
}

} // namespace

Result<CoverageReport> readCoverageReport(const std::string& folder)
{
    const std::string path = folder + "/jacoco.xml";
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return Problem{ExitCode::BadInput,
                       "cannot read " + path + ": " + file.errorString().toStdString()
                           + "; it is written when a campaign that measured coverage ends"};
    CoverageReport report;
    const std::map<QString, std::vector<CoverageRow>*> lists{
        {"package", &report.packages}, {"class", &report.classes}, {"method", &report.methods}};
    std::vector<std::pair<QString, CoverageRow>> open{{}}; // each element and its row
    QXmlStreamReader xml(&file);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement)
            open.pop_back();
        if (!xml.isStartElement())
            continue;
        const auto attributes = xml.attributes();
        const auto number = [&](const char* name) { return attributes.value(name).toInt(); };
        auto& [element, around] = open.back();
        if (xml.name() == u"line") {
            report.lines[around.file][number("nr")] = {number("ci"), number("mi"), number("cb"), number("mb")};
        } else if (xml.name() == u"counter" && attributes.value("type") == u"INSTRUCTION" && lists.contains(element)) {
            around.covered = number("covered");
            around.missed = number("missed");
            lists.at(element)->push_back(around);
        }
        open.emplace_back(xml.name().toString(),
                          attributes.hasAttribute("name") ? rowOfElement(xml, around) : CoverageRow());
    }
    if (xml.hasError())
        return Problem{ExitCode::BadInput,
                       path + ":" + std::to_string(xml.lineNumber()) + ": " + xml.errorString().toStdString()};

    for (auto* rows : {&report.packages, &report.classes, &report.methods})
        std::stable_sort(rows->begin(), rows->end(),
                         [](const CoverageRow& a, const CoverageRow& b) { return a.missed > b.missed; });
    std::stable_partition(report.methods.begin(), report.methods.end(),
                          [](const CoverageRow& row) { return row.covered == 0; });
    return report;
}

std::string coverageTable(const std::string& heading, const std::vector<CoverageRow>& rows, size_t limit)
{
    const auto line = [](const std::string& missed, const std::string& covered, const std::string& name) {
        const auto right = [](const std::string& text) {
            return std::string(9 - std::min<size_t>(text.size(), 9), ' ') + text;
        };
        return right(missed) + right(covered) + "  " + name + "\n";
    };
    std::string table = line("Missed", "Covered", heading);
    for (size_t i = 0; i < std::min(limit, rows.size()); ++i) {
        const CoverageRow& row = rows[i];
        table += line(withThousands(row.missed), fixed(100 * shareOf(row.covered, row.covered + row.missed), 1) + "%",
                      row.name);
    }
    return table
        + (rows.size() > limit
               ? line("", "", "and " + withThousands(static_cast<int64_t>(rows.size() - limit)) + " more")
               : "");
}

} // namespace basquin
