#pragma once

#include "model/Recipe.h"

// The places of a recipe that can take a value which the grammar does not give.
namespace basquin {

struct Slot {
    // In the order of how much a word there may change which code answers.
    enum class Place { Field, Segment, FirstSegment };

    const Step* step = nullptr;
    std::string rule;
    std::string field; // the name that it is sent under; empty in a path
    Place place = Place::Field;
};

// A learned parameter's rule is named "?name" and a header's ":name", which no rule of a grammar can be.
bool isLearnedRule(std::string_view rule);
// These are bound once for each cookie jar.
std::set<std::string> rulesOfLogin(const Recipe& recipe);
// Empty for a value that is only known when it is fired: a nonce, or a secret.
std::optional<std::string> textOfRule(const Recipe& recipe, const std::string& rule);

std::vector<Slot> freeSlotsOf(const Recipe& recipe);
// Any host that the value names becomes example.invalid. False if it cannot stand there, as ".." cannot in a path.
bool putInvented(Recipe& recipe, const Slot& slot, std::string value);

// Whether a field of that name holds a host's name or address.
bool namesHost(std::string_view field);

} // namespace basquin
