#include "grammar/StepParser.h"

#include "common/Text.h"
#include "grammar/CaptureParser.h"

#include <algorithm>

namespace basquin {
namespace {

bool startsTarget(std::string_view text)
{
    return text.starts_with('/') || text.starts_with("${");
}

size_t findCapture(std::string_view text, size_t from)
{
    for (size_t at = text.find("<<", from); at != std::string_view::npos; at = text.find("<<", at + 1)) {
        if (at > 0 && isBlank(text[at - 1]) && at + 2 < text.size() && isName(text.substr(at + 2, 1)))
            return at;
    }
    return text.size();
}

void parseCaptures(ParseContext& context, Step& step, std::string_view text)
{
    text = context.withoutComment(text, true);
    while (!text.empty()) {
        const size_t end = findCapture(text, 2);
        const auto whole = trimmed(text.substr(0, end));
        text.remove_prefix(end);
        context.mark(whole, Token::Kind::Capture);
        const auto [name, source] = splitOnce(whole.substr(2), '=');
        if (!isName(name) || source.empty()) {
            context.error(whole, "this is not a capture; write one like <<csrf=input:_token");
            continue;
        }
        const auto capture = parseCapture(name, source);
        if (!capture)
            context.error(source, capture.problem().message);
        step.captures.push_back(capture ? *capture : Capture{});
        step.captures.back().name = name; // even a broken one is defined, so that its uses raise no further errors
    }
}

void checkMethod(ParseContext& context, std::string_view method)
{
    static const std::vector<std::string> known{
        "GET",  "HEAD", "POST", "PUT",    "PATCH", "DELETE", "OPTIONS", "TRACE",    "CONNECT",  "QUERY",
        "COPY", "MOVE", "LOCK", "UNLOCK", "MKCOL", "REPORT", "SEARCH",  "PROPFIND", "PROPPATCH"};
    if (std::count(known.begin(), known.end(), uppered(method)) == 0)
        context.warn(context.spanOf(method),
                     uppered(method) + " is not a usual method; " + suggestion(method, known, "check its spelling"));
}

// Text that lands in the body although it was probably not meant to.
void checkBody(ParseContext& context, const Step& step, std::string_view body, bool hasMethod)
{
    const bool isDocument = contains("{[<", body.substr(0, 1));
    const size_t hash = body.starts_with('#') ? 0 : body.find(" # ");
    if (body.starts_with("HTTP/"))
        context.warn(context.spanOf(body), "this is sent as the body; leave the protocol's version out");
    else if (!step.isWrite() && !(hasMethod && isDocument))
        context.warn(context.spanOf(body),
                     "this is sent as the body of a " + step.method + "; use POST, or write a space as %20");
    else if (hash != std::string_view::npos)
        context.warn(context.spanOf(trimmed(body.substr(hash))),
                     "this is sent with the body; a comment needs two spaces before it");
}

void setBodyKind(ParseContext& context, Step& step, Step::Body kind, std::string_view at)
{
    if (step.bodyKind != Step::Body::Form && step.bodyKind != kind)
        context.error(at, "a body cannot be both JSON and multipart; remove @json, or @multipart and @file");
    step.bodyKind = kind;
}

void parseFile(ParseContext& context, Step& step, std::string_view argument)
{
    std::string_view rest = argument;
    const auto names = takeWord(rest);
    const auto [field, fileName] = splitOnce(names, '=');
    const auto contentType = takeWord(rest);
    if (field.empty() || !contains(names, "=") || !contains(contentType, "/")) {
        context.error(argument, "this is not a file part; write one like @file photo=cat.txt text/plain ${contents}");
        return;
    }
    step.files.push_back(
        {std::string(field), context.parseTemplate(fileName), std::string(contentType), context.parseTemplate(rest)});
}

} // namespace

Step parseRequestLine(ParseContext& context, std::string_view text)
{
    Step step;
    step.line = context.lineNumber();
    std::string_view rest = context.withoutComment(text, false);
    const bool hasMethod = !startsTarget(rest);
    if (hasMethod) {
        const auto method = takeWord(rest);
        if (contains(method, "://") || rest.starts_with("http:") || rest.starts_with("https:")) {
            context.error(text, "a request names a path, not a host; start it with '/' and give the host with --url");
            return step;
        }
        if (!std::all_of(method.begin(), method.end(), [](char c) { return isLetter(c) || c == '-'; })
            || !startsTarget(rest)) {
            context.error(text, "this is not a request; write [METHOD ]/path[ body], or start a comment with #");
            return step;
        }
        context.mark(method, Token::Kind::Method);
        checkMethod(context, method);
        step.method = uppered(method);
    }

    const auto target = takeWord(rest);
    step.target = context.parseTemplate(target);
    step.route = step.method + " " + std::string(target);
    if (rest == "#" || rest.starts_with("# ") || (rest.starts_with('#') && !step.isWrite())) {
        context.mark(rest, Token::Kind::Comment);
        return step;
    }
    const size_t capturesAt = rest.starts_with("<<") ? 0 : findCapture(rest, 0);
    const auto body = trimmed(rest.substr(0, capturesAt));
    step.body = context.parseTemplate(body);
    parseCaptures(context, step, rest.substr(capturesAt));

    if (!body.empty()) {
        step.route += " " + std::string(body);
        checkBody(context, step, body, hasMethod);
    }
    return step;
}

const std::vector<std::string>& stepDirectives()
{
    static const std::vector<std::string> names{"@header", "@json", "@multipart", "@file", "@accept", "@refuse"};
    return names;
}

void parseStepDirective(ParseContext& context, Step& step, std::string_view word, std::string_view argument)
{
    const std::string directive = lowered(word);
    if (directive == "@header") {
        if (auto header = parseHeader(context, argument))
            step.headers.push_back(std::move(*header));
    } else if (directive == "@file") {
        setBodyKind(context, step, Step::Body::Multipart, word);
        parseFile(context, step, argument);
    } else if (directive == "@accept" || directive == "@refuse") {
        if (auto condition = parseCondition(context, argument))
            (directive == "@accept" ? step.accept : step.refuse).push_back(std::move(*condition));
    } else {
        setBodyKind(context, step, directive == "@json" ? Step::Body::Json : Step::Body::Multipart, word);
        if (!argument.empty())
            context.error(argument, directive + " takes nothing; the body goes on the request line");
    }
}

std::optional<HeaderTemplate> parseHeader(ParseContext& context, std::string_view text)
{
    const auto [name, value] = splitOnce(text, ':');
    if (!contains(text, ":") || !isName(name)) {
        context.error(text, "this is not a header; write one like @header Accept: text/html");
        return std::nullopt;
    }
    const std::string lowerName = lowered(name);
    if (lowerName == "content-length" || lowerName == "transfer-encoding" || lowerName.starts_with("x-basquin-")) {
        context.error(name, "Basquin writes " + std::string(name) + " itself; remove this line");
        return std::nullopt;
    }
    return HeaderTemplate{std::string(name), context.parseTemplate(trimmed(value))};
}

std::optional<Condition> parseCondition(ParseContext& context, std::string_view text)
{
    if (text.starts_with('/') || text.starts_with('*') || text.starts_with("http")) {
        if (const size_t at = text.find("${"); at != std::string_view::npos)
            context.error(text.substr(at),
                          "a condition cannot use a rule or capture; write * for the part that varies");
        return Condition{Condition::Kind::Redirect, std::string(text)};
    }
    std::string_view pattern = text;
    const std::string kind = lowered(takeWord(pattern));
    if (kind == "text" && !pattern.empty())
        return Condition{Condition::Kind::Text, std::string(pattern)};
    if (kind == "status" && Regex("[1-5](\\d\\d|\\*)").matchesWhole(pattern))
        return Condition{Condition::Kind::Status, std::string(pattern)};
    context.error(text, "this is not a condition; write a redirect's /path, 'status 201', 'status 2*' or 'text Saved'");
    return std::nullopt;
}

void settleBodyKind(Step& step)
{
    const auto header = std::find_if(step.headers.begin(), step.headers.end(), [](const HeaderTemplate& candidate) {
        return equalsIgnoringCase(candidate.name, "Content-Type");
    });
    if (header == step.headers.end())
        return;
    const std::string type = lowered(sourceOf(header->value));
    if (step.bodyKind == Step::Body::Multipart || contains(type, "multipart/form-data")) {
        step.bodyKind = Step::Body::Multipart;
        step.headers.erase(header); // ours names the boundary
    } else if (step.bodyKind == Step::Body::Form && !contains(type, "x-www-form-urlencoded")) {
        step.bodyKind = contains(type, "json") ? Step::Body::Json
            : contains(type, "xml")            ? Step::Body::Xml
                                               : Step::Body::Text;
    }
}

} // namespace basquin
