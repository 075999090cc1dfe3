#pragma once

#include "model/Finding.h"

#include <span>

namespace basquin {

// One cause, with its findings on every route. It points into the findings that it was made from.
struct Fault {
    std::string id;
    std::vector<const Finding*> findings; // the gravest first

    // Its evidence stands for all.
    const Finding& lead() const { return *findings.front(); }
    bool failsRun() const { return lead().failsRun(); }
    bool isKnown() const;
    bool isMalformedOnly() const;
    int64_t hits() const;
};

// Critical can take the server down, major costs it or its users dearly, and minor fails one request.
enum class Gravity { Critical, Major, Minor };
Gravity gravityOf(Kind kind);
std::string_view nameOf(Gravity gravity);

// The same on every route and in every run.
std::string faultIdOf(const Finding& finding);
// False when nothing but its route tells its fault from another.
bool canSpanRoutes(const Finding& finding);
// The most dangerous first.
std::vector<Fault> faultsOf(std::span<const Finding> findings);
// Of findings that are known to share it.
Fault faultOf(std::string id, std::span<const Finding> gravestFirst);
bool isMoreDangerous(const Fault& one, const Fault& other);

// A few words, such as "NullPointerException in Cart.add". Empty when no more than its route is known.
std::string causeText(const Finding& finding);
// Its route, or how many it has.
std::string routesText(const Fault& fault);

// The ids that a server error had while its exception went unseen.
std::vector<std::string> statusOnlyIdsOf(const Finding& finding);

} // namespace basquin
