#include "editor/HealthMargin.h"

#include "common/Text.h"
#include "report/Wording.h"
#include "widgets/Ink.h"
#include "widgets/PlainText.h"

#include <QPainter>

namespace basquin::ui {
namespace {

// The columns' widths, in digits.
constexpr int firingsDigits = 6;
constexpr int mixDigits = 7;
constexpr int coverageDigits = 5;
constexpr int flagDigits = 3;
constexpr int findingsDigits = 3;

QFont marginFont()
{
    return scaledFont(0.85);
}

int digitWidth()
{
    return QFontMetrics(marginFont()).horizontalAdvance('0');
}

// In four characters or so.
QString shortNumber(int64_t number)
{
    const auto value = static_cast<double>(number);
    if (number < 1000)
        return QString::number(number);
    const bool millions = value >= 999'500;
    const double scaled = value / (millions ? 1e6 : 1e3);
    return QString::number(scaled, 'f', scaled < 9.95 ? 1 : 0) + (millions ? 'M' : 'k');
}

void paintMix(QPainter& painter, const QRectF& area, const LineHealth& health, const QPalette& palette)
{
    constexpr std::array tones{Tone::Good, Tone::Accent, Tone::Warning, Tone::Error};
    std::array<int64_t, tones.size()> counts{0, 0, 0, health.failures};
    int64_t total = health.failures;
    for (const auto& [status, count] : health.statuses) {
        counts.at(static_cast<size_t>(std::clamp(status[0] - '2', 0, 3))) += count;
        total += count;
    }
    constexpr double least = 2; // a rare status still shows
    const double room = area.width() - least * static_cast<double>(std::ranges::count_if(counts, std::identity()));
    double left = area.left();
    for (size_t i = 0; i < tones.size(); ++i) {
        if (counts.at(i) == 0)
            continue;
        const double width = least + room * static_cast<double>(counts.at(i)) / static_cast<double>(total);
        painter.fillRect(QRectF(left, area.top(), width, area.height()), fillOf(tones.at(i), palette));
        left += width;
    }
}

} // namespace

int healthMarginWidth()
{
    return (firingsDigits + mixDigits + coverageDigits + flagDigits + findingsDigits) * digitWidth() + 4;
}

void paintHealth(QPainter& painter, const QRectF& cell, const LineHealth& health, const QPalette& palette)
{
    const int digit = digitWidth();
    double left = cell.left();
    const auto column = [&](int digits) {
        return QRectF(std::exchange(left, left + digits * digit), cell.top(), digits * digit, cell.height());
    };
    const auto write = [&](int digits, Tone tone, const QString& text) {
        painter.setPen(colourOf(tone, palette));
        painter.drawText(column(digits), Qt::AlignRight | Qt::AlignVCenter, text);
    };
    painter.setFont(marginFont());
    write(firingsDigits, Tone::Normal, shortNumber(health.firings));
    paintMix(painter, column(mixDigits).adjusted(digit, 4, -digit / 2.0, -4), health, palette);
    write(coverageDigits, health.newProbes > 0 ? Tone::Good : Tone::Muted,
          health.newProbes ? '+' + shortNumber(*health.newProbes) : "–");
    write(flagDigits, Tone::Warning, health.flags.empty() ? "" : "⚑");
    write(findingsDigits, Tone::Error,
          health.findings == 0 ? "" : "●" + (health.findings > 9 ? "+" : QString::number(health.findings)));
}

QString healthText(const LineHealth& health)
{
    std::vector<std::string> lines = health.flags;
    lines.push_back(
        "Sent " + counted(health.firings, "time")
        + (health.sharedBy > 1 ? ", from the " + std::to_string(health.sharedBy) + " lines with this request" : ""));
    if (!health.statuses.empty())
        lines.push_back("Answered " + countsText(health.statuses));
    if (health.failures > 0)
        lines.push_back(counted(health.failures, "request") + " got no whole response");
    lines.push_back(health.newProbes ? "First to reach " + counted(*health.newProbes, "piece") + " of code"
                                     : "Coverage was not measured");
    lines.push_back(counted(health.findings, "finding"));
    lines.emplace_back("Click for the route's figures.");
    return qt(joined(lines, "\n"));
}

} // namespace basquin::ui
