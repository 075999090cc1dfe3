#include "Fuzz.h"
#include "fleet/Probes.h"

#include <QByteArray>

void basquin::test::fuzz(std::string_view input)
{
    auto probes = Probes::fromBase64(QByteArray(input.data(), std::ssize(input)).toBase64().toStdString());
    if (!probes)
        return;
    const int64_t hits = probes->hitCount();
    const auto again = Probes::fromBase64(probes->toBase64());
    require(again && again->hitCount() == hits, "probes read back as they were written");
    probes->merge(*again);
    require(probes->hitCount() == hits, "merging the same probes adds none");
}
