#pragma once

#include "GrammarSupport.h"
#include "http/Response.h"
#include "import/Import.h"
#include "support/Checks.h"

namespace basquin::test {

inline const std::string site = "http://shop.test";

inline Draft draftOf(const std::string& text, const ImportOptions& options = {})
{
    const auto draft = importText(text, options);
    if (!draft)
        throw std::runtime_error(draft.problem().message);
    return *draft;
}

inline Json headersOf(const Pairs& headers)
{
    Json list = Json::array();
    for (const auto& [name, value] : headers)
        list.push_back({{"name", name}, {"value", value}});
    return list;
}

inline Json entryOf(const Request& request, const Response& response)
{
    const std::string* type = response.header("Content-Type");
    Json entry{{"request",
                {{"method", request.method},
                 {"url", request.target.starts_with('/') ? site + request.target : request.target},
                 {"headers", headersOf(request.headers)}}},
               {"response",
                {{"status", response.status},
                 {"headers", headersOf(response.headers)},
                 {"content", {{"mimeType", type ? *type : "text/html"}, {"text", response.body}}}}}};
    if (!request.body.empty())
        entry["request"]["postData"] = {
            {"mimeType", request.body.starts_with('{') ? "application/json" : "application/x-www-form-urlencoded"},
            {"text", request.body}};
    return entry;
}

inline std::string harOf(const std::vector<Json>& entries, const std::string& creator = "Firefox")
{
    return Json{{"log", {{"creator", {{"name", creator}}}, {"entries", entries}}}}.dump(1);
}

} // namespace basquin::test
