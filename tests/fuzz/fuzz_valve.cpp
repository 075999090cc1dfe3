#include "Fuzz.h"
#include "http/ResponseParser.h"
#include "target/ProtocolJson.h"

namespace basquin::test {
namespace {

template <typename Reply>
void readAs(const Json& body)
try {
    [[maybe_unused]] const auto reply = body.get<Reply>();
} catch (const Json::exception&) {
    return; // the client calls that a reply that cannot be read
}

} // namespace

// A whole response, as it comes off the connection.
void fuzz(std::string_view input)
{
    ResponseParser parser;
    parser.begin({.maxBodyBytes = 1 << 20});
    for (size_t used = 1; !parser.done() && used > 0 && !input.empty(); input.remove_prefix(used))
        used = parser.feed(input);
    if (!parser.done())
        parser.endOfStream();
    const Response& response = parser.response();
    require(parser.done() && response.body.size() <= 1 << 20, "a response ends, within its limit");
    if (const std::string* cost = response.header("X-Basquin-Cost"))
        parseCostHeader(*cost);
    const Json body = parseShallowJson(response.body);
    readAs<Measurement>(body);
    readAs<Handshake>(body);
    readAs<TargetStatus>(body);
    readAs<LoadProfile>(body);
    readAs<RaceReport>(body);
}

} // namespace basquin::test
