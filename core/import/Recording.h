#pragma once

#include "http/Response.h"
#include "model/Step.h"

#include <map>
#include <set>

// What every source is read into, and what a draft is made from.
namespace basquin::importing {

// One value of a request, with the text that leads up to it.
struct Field {
    enum class Place { Segment, Query, Form, Json, Text, File, Header };

    Place place = Place::Query;
    std::string name;
    std::string before; // as recorded: "/", "id=", ",\"id\":\"" or "Bearer "
    std::string written; // the value as recorded
    std::string value; // and decoded

    bool fixed = false; // never a rule
    bool secret = false;
    bool password = false; // a secret that the user typed
    // What a form or a schema says of it. With either, the name is not taken to mean a secret.
    std::vector<std::string> choices;
    std::vector<std::string> wider; // alternatives, as a grammar spells them
    bool optional = false; // the request is complete without it
    bool pinned = false; // fixed, and not even a path segment that looks like an id becomes a rule
    std::vector<std::string> valid; // alternatives that the server should accept too, as a grammar spells them

    // Where the value is known to come from: a call, by its id, and what to capture there.
    struct Source {
        int call = 0;
        std::string capture; // one of a whole form brings all the fields that name it
        std::string name;
    };
    std::optional<Source> from;
};

struct Call {
    std::string method;
    std::string origin; // "http://host:8080"; empty when the source names none
    std::string target;
    std::vector<Field> fields;
    Step::Body bodyKind = Step::Body::Form;
    std::string contentType; // only when the kind of body does not imply it
    Pairs cookies;
    Response response; // its status is 0 when none was recorded
    int64_t times = 1;
    bool withheld = false; // drafted as commented lines, since it may destroy data
    bool unwanted = false; // drafted only where another call needs it
    bool owned = false; // it only touches what its own sequence has created, and so is never withheld
    int id = 0; // 0 unless other calls refer to it
    std::optional<Field::Source> targetFrom;
    std::vector<int> after; // the calls that must come first, though it takes no value from them
    // Of a description: the members of a successful answer's JSON, and "Location" if it has that header.
    std::vector<std::string> answerNames;

    std::string_view path() const { return splitOnce(target, '?').first; }
    bool isWrite() const { return method != "GET" && method != "HEAD" && method != "OPTIONS" && method != "TRACE"; }
    bool answersWith(std::string_view type) const
    {
        const std::string* header = response.header("Content-Type");
        return header && contains(lowered(*header), type);
    }
};

// The reasons that several sources share.
namespace reason {
constexpr auto asset = "for static assets";
constexpr auto otherOrigin = "to other origins";
constexpr auto outsideContext = "outside the context path";
constexpr auto logout = "for logging out";
constexpr auto notFound = "for pages that were not found";
constexpr auto unanswered = "that got no answer";
constexpr auto overLimit = "beyond the limits of a draft";
} // namespace reason

struct Recording {
    enum class Kind { Traffic, Crawl, Description, Scan };

    std::string source; // "a HAR file"
    Kind kind = Kind::Traffic;
    std::vector<Call> calls;
    std::map<std::string, int64_t> leftOut; // requests, by the reason
    std::vector<std::string> notes;
    std::string preamble; // lines of a grammar, such as a login, that head the draft
    std::map<std::string, std::string> valueFiles; // that those name
    bool launched = false; // its server was, and has gone
};

} // namespace basquin::importing
