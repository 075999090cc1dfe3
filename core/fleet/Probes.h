#pragma once

#include "common/Result.h"

#include <cstdint>
#include <map>

namespace basquin {

// The probes of JaCoCo's exec format, so that several drivers' can be joined. Turning them into instructions takes the
// classes, and so a valve.
class Probes {
public:
    static Result<Probes> fromBase64(const std::string& exec);
    std::string toBase64() const;

    // A class that the two disagree about keeps this one's probes.
    void merge(const Probes& more);
    int64_t hitCount() const;

private:
    struct Class {
        std::string name;
        uint32_t count = 0;
        std::string bits; // the lowest first
    };

    std::map<uint64_t, Class> m_classes;
};

} // namespace basquin
