#include "redirects/DestinationTally.h"

#include "results/Cells.h"

namespace basquin::ui {

void DestinationTally::add(const DestinationSummary& destination)
{
    accepted += destination.accepted;
    refused += destination.refused;
    unknown += std::max<int64_t>(destination.redirects - destination.accepted - destination.refused, 0);
    guessed |= destination.guessed;
}

Cell DestinationTally::meaning() const
{
    QStringList parts;
    for (const auto& [count, word] :
         {std::pair(refused, QObject::tr("refused")), std::pair(accepted, QObject::tr("accepted")),
          std::pair(unknown, QObject::tr("unknown"))}) {
        if (count > 0)
            parts << (count == total() ? word : numberText(count) + ' ' + word);
    }
    const QString text = parts.join(", ");
    return {.text = guessed ? QObject::tr("guess: %1").arg(text) : text,
            .tone = refused > 0 ? Tone::Error
                : accepted > 0  ? Tone::Good
                                : Tone::Muted};
}

Cell DestinationTally::bar(int64_t longest) const
{
    const auto share = [&](int64_t count) { return static_cast<double>(count) / static_cast<double>(longest); };
    return {.text = meaning().text,
            .value = static_cast<double>(total()),
            .segments = {{share(accepted), Tone::Good}, {share(refused), Tone::Error}, {share(unknown), Tone::Muted}}};
}

} // namespace basquin::ui
