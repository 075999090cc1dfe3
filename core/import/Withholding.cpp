#include "import/Withholding.h"

#include "grammar/Destructive.h"
#include "import/NameHeuristics.h"
#include "import/SchemaValues.h"

#include <algorithm>

namespace basquin::importing {
namespace {

constexpr size_t maxWithheldChoices = 8;

void fixValue(Field& field, const std::string& value)
{
    setValue(field, value);
    field.fixed = true;
}

bool hasDestructiveName(const Field& field)
{
    return readsAsDestructive(field.before) || (field.place == Field::Place::Header && readsAsDestructive(field.name));
}

// A text area's prose or a token may hold any word, but is not a command.
bool isDestructiveValue(const Field& field, const std::string& value)
{
    constexpr size_t longestCommand = 64;
    const bool mayCommand = field.place == Field::Place::Text || field.place == Field::Place::Segment
        || (value.size() <= longestCommand && !looksRandom(value));
    return mayCommand && readsAsDestructive(overridesMethod(field.name) ? field.name : "", value);
}

bool isDestructiveField(const Field& field)
{
    return !field.from && (hasDestructiveName(field) || isDestructiveValue(field, field.value));
}

// Takes the destructive choices and optional fields out of the call, and returns a call for each of them. Nothing if
// the call is destructive even without them.
std::optional<std::vector<Call>> takeDestructiveOptions(Call& call)
{
    Call harmless = call;
    std::vector<std::pair<size_t, std::string>> taken; // a field's index, and its value
    std::set<size_t> omitted;
    for (size_t i = 0; i < call.fields.size(); ++i) {
        Field& field = harmless.fields[i];
        const bool isFlag = field.choices == std::vector<std::string>{"true", "false"};
        if (hasDestructiveName(field) && (field.optional || isFlag)) {
            taken.emplace_back(i, field.value);
            if (field.optional)
                omitted.insert(i);
            else
                fixValue(field, "false");
            continue;
        }
        std::erase_if(field.wider, [](const std::string& alternative) { return readsAsDestructive(alternative); });
        const size_t takenChoices = std::erase_if(field.choices, [&](const std::string& choice) {
            const bool destructive = isDestructiveValue(field, choice);
            if (destructive)
                taken.emplace_back(i, choice);
            return destructive;
        });
        if (takenChoices > 0 && field.choices.empty() && field.optional) {
            omitted.insert(i);
            continue;
        }
        if (takenChoices > 0 && !field.choices.empty()) {
            fixValue(field, field.choices.front());
            field.fixed = false;
        }
        if (isDestructiveField(field))
            return std::nullopt;
    }

    const auto without = [&](Call variant, std::optional<size_t> kept) {
        for (auto index = omitted.rbegin(); index != omitted.rend(); ++index) {
            if (*index != kept)
                variant.fields.erase(variant.fields.begin() + static_cast<ptrdiff_t>(*index));
        }
        return variant;
    };
    std::vector<Call> options;
    for (size_t i = 0; i < std::min(taken.size(), maxWithheldChoices); ++i) {
        Call option = harmless;
        fixValue(option.fields[taken[i].first], taken[i].second);
        option.withheld = true;
        option.times = 0;
        option.id = 0; // other calls refer to the harmless one
        options.push_back(without(std::move(option), taken[i].first));
    }
    call = without(std::move(harmless), std::nullopt);
    return options;
}

// Calls of one shape differ only in values, and in the path segments that hold digits.
std::string shapeOfValues(const Call& call)
{
    std::string shape = call.method;
    for (const Field& field : call.fields)
        shape +=
            "\n" + field.before + (field.place == Field::Place::Segment && !hasDigit(field.value) ? field.value : "");
    return shape;
}

// If only a label says that /do?op=9 deletes, a rule that widens the 1 of /do?op=1 would draw the 9. So the field that
// tells the two apart keeps the values that were seen.
void pinDistinguishingFields(std::vector<Call>& calls)
{
    std::map<std::string, std::map<size_t, std::set<std::string>>> sentValues; // by shape and field
    for (const Call& call : calls) {
        auto& values = sentValues[shapeOfValues(call)];
        for (size_t i = 0; !call.withheld && i < call.fields.size(); ++i)
            values[i].insert(call.fields[i].value);
    }
    std::map<std::string, std::set<size_t>> pinned;
    for (const Call& call : calls) {
        if (!call.withheld || std::ranges::any_of(call.fields, isDestructiveField))
            continue;
        std::set<std::pair<size_t, size_t>> differing; // how many values the field has, and its index
        for (const auto& [index, values] : sentValues[shapeOfValues(call)]) {
            if (!values.contains(call.fields[index].value) && !looksRandom(call.fields[index].value))
                differing.emplace(values.size(), index);
        }
        if (!differing.empty())
            pinned[shapeOfValues(call)].insert(differing.begin()->second);
    }
    for (Call& call : calls) {
        for (const size_t index : pinned[shapeOfValues(call)])
            call.fields[index].fixed = call.fields[index].pinned = true;
    }
}

} // namespace

void withholdDestructiveCalls(std::vector<Call>& calls)
{
    std::vector<Call> options;
    for (Call& call : calls) {
        if (call.owned)
            continue;
        call.withheld |= readsAsDestructive(call.method) || isOverwritingMethod(call.method);
        const auto taken = call.withheld ? std::nullopt : takeDestructiveOptions(call);
        if (taken)
            options.insert(options.end(), taken->begin(), taken->end());
        call.withheld = !taken;
        // As a rule's value, it could reach a call that is sent.
        for (Field& field : call.fields)
            field.fixed |= call.withheld && isDestructiveField(field);
    }
    calls.insert(calls.end(), options.begin(), options.end());
    pinDistinguishingFields(calls);
}

} // namespace basquin::importing
