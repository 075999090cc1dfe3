#include "report/CoverageReport.h"

#include "common/Text.h"

#include <QFile>
#include <QXmlStreamReader>

#include <algorithm>

namespace basquin {

Result<CoverageReport> readCoverageReport(const std::string& folder)
{
    const std::string path = folder + "/jacoco.xml";
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return Problem{ExitCode::BadInput,
                       "cannot read " + path + ": " + file.errorString().toStdString()
                           + "; it is written when a campaign that measured coverage ends"};
    CoverageReport report;
    std::vector<std::pair<QString, QString>> open; // each element and its name
    QXmlStreamReader xml(&file);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement)
            open.pop_back();
        if (!xml.isStartElement())
            continue;
        const auto attributes = xml.attributes();
        QString name = attributes.value("name").toString().replace('/', '.');
        if (xml.name() == u"method" && !open.empty())
            name = open.back().second + "." + name
                + (attributes.hasAttribute("line") ? ":" + attributes.value("line").toString() : "");
        if (xml.name() == u"counter" && attributes.value("type") == u"INSTRUCTION" && !open.empty()) {
            const auto& [element, owner] = open.back();
            auto* rows = element == "package" ? &report.packages
                : element == "class"          ? &report.classes
                : element == "method"         ? &report.methods
                                              : nullptr;
            if (rows)
                rows->push_back({owner.isEmpty() ? "(no package)" : owner.toStdString(),
                                 attributes.value("covered").toLongLong(), attributes.value("missed").toLongLong()});
        }
        open.emplace_back(xml.name().toString(), name);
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
        const auto& [name, covered, missed] = rows[i];
        table +=
            line(withThousands(missed),
                 fixed(100.0 * static_cast<double>(covered) / static_cast<double>(covered + missed), 1) + "%", name);
    }
    return table
        + (rows.size() > limit
               ? line("", "", "and " + withThousands(static_cast<int64_t>(rows.size() - limit)) + " more")
               : "");
}

} // namespace basquin
