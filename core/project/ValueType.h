#pragma once

#include "common/Json.h"
#include "common/Result.h"

#include <vector>

namespace basquin {

// What an option may hold. Its value is JSON: null when it is not given, an array for a list, and seconds for a time.
struct ValueType {
    enum class Form {
        Switch,
        Whole,
        Real,
        Share, // from 0 to 1
        Time,
        Choice,
        Text,
        Path,
        Variable // NAME=VALUE, or NAME for the value that the environment has
    };
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    Form form = Form::Switch;
    std::string name; // of the value, in the help
    bool isList = false;
    std::string separators; // between the items of a list that are given as one word
    double least = 0;
    double most = unbounded;
    std::string unit;
    std::vector<std::string> choices;

    static ValueType whole(double least, double most = unbounded, std::string unit = {});
    static ValueType real(double least, double most, std::string unit);
    static ValueType share();
    static ValueType time(double leastSeconds);
    static ValueType choice(std::vector<std::string> choices);
    static ValueType text(std::string name);
    static ValueType path(std::string name);
    static ValueType variable();
    ValueType list(std::string itemSeparators = {}) const;

    bool isNumber() const { return form >= Form::Whole && form <= Form::Time; }
    int64_t leastWhole() const { return static_cast<int64_t>(least); }
    int64_t mostWhole() const { return most == unbounded ? INT64_MAX : static_cast<int64_t>(most); }

    // One value, or one item of a list, as it is written on a command line.
    Result<Json> parse(const std::string& text) const;
    // The reverse, with a text for each item. There is none for a value that is not given.
    std::vector<std::string> textsOf(const Json& value) const;
};

} // namespace basquin
