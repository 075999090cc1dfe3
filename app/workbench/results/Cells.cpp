#include "results/Cells.h"

#include "common/Text.h"

#include <QDateTime>

namespace basquin::ui {

QString oneLine(std::string_view text, size_t maxBytes)
{
    return QString::fromStdString(printable(elided(text, maxBytes)));
}

QString numberText(int64_t number)
{
    return QString::fromStdString(withThousands(number));
}

QString localTimeText(std::string_view isoTime)
{
    return QDateTime::fromString(oneLine(isoTime), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd HH:mm:ss");
}

QString shareText(int64_t part, int64_t whole)
{
    const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(std::max<int64_t>(whole, 1));
    return part > 0 && percent < 0.1 ? "< 0.1%" : Scale{Scale::Unit::Percent}.textOf(percent);
}

Scale::Unit scaleOf(Unit unit)
{
    return unit == Unit::Bytes       ? Scale::Unit::Bytes
        : unit == Unit::Milliseconds ? Scale::Unit::Milliseconds
                                     : Scale::Unit::Count;
}

Cell textCell(std::string_view text)
{
    return {oneLine(text)};
}

Cell amountCell(std::optional<double> amount, Scale::Unit unit)
{
    return amount ? Cell{Scale{unit}.textOf(*amount), amount}
                  : Cell{.text = "–", .tone = Tone::Muted, .tip = QObject::tr("Not measured")};
}

Cell alarmCell(int64_t count, Tone tone)
{
    return {numberText(count), static_cast<double>(count), count > 0 ? tone : Tone::Muted};
}

int64_t errorsIn(const Counts& statuses, const Counts& failures)
{
    int64_t errors = 0;
    for (const auto& [status, count] : statuses)
        errors += status.starts_with('5') ? count : 0;
    for (const auto& [cause, count] : failures)
        errors += count;
    return errors;
}

Tone toneOf(Gravity gravity)
{
    return gravity == Gravity::Critical ? Tone::Error : gravity == Gravity::Major ? Tone::Warning : Tone::Accent;
}

Cell gravityCell(Kind kind, bool dimmed)
{
    const Gravity gravity = gravityOf(kind);
    const QStringList words{QObject::tr("◆ Critical"), QObject::tr("▲ Major"), QObject::tr("● Minor")};
    const QStringList meanings{QObject::tr("It can take the server down."),
                               QObject::tr("It costs the server or its users dearly."),
                               QObject::tr("It fails the request that meets it.")};
    return {.text = words.at(static_cast<int>(gravity)),
            .tone = dimmed ? Tone::Muted : toneOf(gravity),
            .bold = true,
            .tip = meanings.at(static_cast<int>(gravity))};
}

QString causeForColumn(const Finding& finding)
{
    const QStringList parts = oneLine(causeText(finding)).split(" in ");
    return parts.size() == 2 ? parts[1] + ": " + parts[0] : parts.join(" in ");
}

} // namespace basquin::ui
