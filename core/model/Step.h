#pragma once

#include "model/Capture.h"
#include "model/Template.h"

namespace basquin {

// A test on a response: where it redirects to, its status, or text in its body.
struct Condition {
    enum class Kind { Redirect, Status, Text };

    Kind kind = Kind::Redirect;
    std::string pattern;
};

struct HeaderTemplate {
    std::string name;
    Template value;
    bool shared = false; // declared for all requests, and left out while a capture in it is unbound
};

struct FileTemplate {
    std::string field;
    Template fileName;
    std::string contentType;
    Template contents;
};

// One request line and the directives under it.
struct Step {
    enum class Body { Form, Json, Multipart, Xml, Text };

    std::string route; // "GET /search?q=${query}", which findings and figures are filed under
    int line = 0;
    std::string method = "GET";
    Template target;
    Template body;
    Body bodyKind = Body::Form;
    std::vector<HeaderTemplate> headers;
    std::vector<FileTemplate> files;
    std::vector<Capture> captures;
    std::vector<Condition> accept;
    std::vector<Condition> refuse;

    // A GET counts once the grammar says what accepting it looks like.
    bool isWrite() const
    {
        return (method != "GET" && method != "HEAD" && method != "OPTIONS" && method != "TRACE") || !accept.empty()
            || !refuse.empty();
    }

    template <typename Visitor>
    void forEachPart(Visitor visit) const
    {
        const auto visitAll = [&](const Template& parts) {
            for (const Part& part : parts)
                visit(part);
        };
        visitAll(target);
        visitAll(body);
        for (const auto& header : headers)
            visitAll(header.value);
        for (const auto& file : files) {
            visitAll(file.fileName);
            visitAll(file.contents);
        }
    }
};

using Steps = std::vector<std::shared_ptr<const Step>>;

// Runs once in each cookie jar, and again when a response says that we were logged out.
struct Login {
    Steps steps;
    std::vector<Condition> loggedOut;
};

} // namespace basquin
