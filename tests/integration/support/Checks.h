#pragma once

#include "common/Json.h"
#include "support/Process.h"

#include <QTest>

// Checks whose failures show what was there instead.
namespace basquin::test {

template <typename Actual, typename Expected>
bool checkEqual(const Actual& actual, const Expected& expected, const char* what, const char* file, int line)
{
    const std::string detail = "it is " + jsonText(Json(actual)) + ", not " + jsonText(Json(expected));
    return QTest::qVerify(Json(actual) == Json(expected), what, detail.c_str(), file, line);
}

inline bool checkContains(const std::string& text, std::string_view part, const char* what, const char* file, int line)
{
    return QTest::qVerify(contains(text, part), what, ("no '" + std::string(part) + "' in: " + text).c_str(), file,
                          line);
}

inline bool checkBetween(double value, double least, double most, const char* what, const char* file, int line)
{
    const std::string detail = fixed(value, 3) + " is not from " + fixed(least, 3) + " to " + fixed(most, 3);
    return QTest::qVerify(value >= least && value <= most, what, detail.c_str(), file, line);
}

inline bool checkExit(const Ended& ended, int code, const char* what, const char* file, int line)
{
    return QTest::qVerify(ended.exitCode == code, what, ended.text().c_str(), file, line);
}

} // namespace basquin::test

#define BASQUIN_CHECK(check, what, ...)                                                                                \
    do {                                                                                                               \
        if (!basquin::test::check(__VA_ARGS__, what, __FILE__, __LINE__))                                              \
            return;                                                                                                    \
    } while (false)

// For anything that JSON can hold, whatever its type: strings, numbers, containers, optionals.
#define CHECK_EQUAL(actual, ...) BASQUIN_CHECK(checkEqual, #actual, actual, __VA_ARGS__)
#define CHECK_CONTAINS(text, part) BASQUIN_CHECK(checkContains, #text, text, part)
#define CHECK_BETWEEN(value, least, most) BASQUIN_CHECK(checkBetween, #value, value, least, most)
#define CHECK_EXIT(ended, code) BASQUIN_CHECK(checkExit, #ended, ended, code)
