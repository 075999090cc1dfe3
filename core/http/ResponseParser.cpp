#include "http/ResponseParser.h"

#include "http/Inflation.h"

#include <boost/beast/http/basic_parser.hpp>

namespace basquin {
namespace http = boost::beast::http;

namespace {

constexpr uint32_t maxHeaderBytes = 256 * 1024;
// Or each of many connections would keep room for the largest body that it ever had.
constexpr size_t maxIdleBodyBytes = 1 << 20;

void fail(Response& response, Failure failure, std::string detail)
{
    response.failure = failure;
    response.failureDetail = std::move(detail);
}

void decompress(Response& response, size_t maxBytes)
{
    Inflated plain = inflated(response.body, maxBytes);
    if (plain.outcome == Inflated::Outcome::TooLarge)
        fail(response, Failure::TooLarge,
             "the body decompresses to more than " + bytesText(static_cast<double>(maxBytes)));
    else if (plain.outcome == Inflated::Outcome::Damaged)
        fail(response, Failure::Malformed, "the compressed body is damaged");
    response.body = std::move(plain.bytes);
}

} // namespace

class ResponseParser::Impl : public http::basic_parser<false> {
public:
    Impl(Response& response, const Expectation& expectation)
        : m_response(response)
        , m_keepBody(expectation.keepBody)
    {
        eager(true);
        skip(expectation.head);
        header_limit(maxHeaderBytes);
        body_limit(UINT64_MAX); // counted by the caller, since Beast's own limit has holes when it parses eagerly
    }

    bool compressed = false;
    bool eventStream = false;

private:
    using Error = boost::beast::error_code;
    using View = boost::beast::string_view;

    void on_request_impl(http::verb, View, View, int, Error&) override { }
    void on_response_impl(int status, View, int, Error&) override { m_response.status = status; }
    void on_field_impl(http::field field, View name, View value, Error&) override
    {
        const auto& added = m_response.headers.emplace_back(std::string(name), std::string(value));
        if (field == http::field::content_encoding)
            compressed = contains(lowered(added.second), "gzip") || equalsIgnoringCase(added.second, "deflate");
        if (field == http::field::content_type)
            eventStream = lowered(added.second).starts_with("text/event-stream");
    }
    void on_header_impl(Error&) override { m_keepBody |= compressed || eventStream || m_response.status >= 400; }
    void on_body_init_impl(const boost::optional<uint64_t>&, Error&) override { }
    size_t on_body_impl(View bytes, Error&) override { return append(bytes); }
    void on_chunk_header_impl(uint64_t, View, Error&) override { }
    size_t on_chunk_body_impl(uint64_t, View bytes, Error&) override { return append(bytes); }
    void on_finish_impl(Error&) override { }

    size_t append(View bytes)
    {
        m_response.bodyBytes += bytes.size();
        if (m_keepBody)
            m_response.body.append(bytes.data(), bytes.size());
        return bytes.size();
    }

    Response& m_response;
    bool m_keepBody;
};

struct ResponseParser::State {
    Expectation expectation;
    Response response;
    std::optional<Impl> parser;

    void finish()
    {
        if (parser->compressed && !response.body.empty())
            decompress(response, expectation.maxBodyBytes);
    }
};

ResponseParser::ResponseParser()
    : m_state(std::make_unique<State>())
{
}

ResponseParser::~ResponseParser() = default;

void ResponseParser::begin(const Expectation& expectation)
{
    Response& response = m_state->response;
    response.status = 0;
    response.headers.clear();
    response.body.clear();
    if (response.body.capacity() > maxIdleBodyBytes)
        response.body.shrink_to_fit();
    response.bodyBytes = 0;
    response.leftStreaming = false;
    response.failure.reset();
    response.failureDetail.clear();
    m_state->expectation = expectation;
    m_state->parser.emplace(response, expectation);
}

size_t ResponseParser::feed(std::string_view bytes)
{
    Response& response = m_state->response;
    size_t used = 0;
    while (used < bytes.size() && !done()) {
        boost::beast::error_code error;
        used += m_state->parser->put(boost::asio::const_buffer(bytes.data() + used, bytes.size() - used), error);
        const size_t limit = m_state->expectation.maxBodyBytes;
        if (response.bodyBytes > limit)
            fail(response, Failure::TooLarge, "the body is larger than " + bytesText(static_cast<double>(limit)));
        else if (error == http::error::header_limit || (error && bytes.size() - used > maxHeaderBytes))
            fail(response, Failure::TooLarge, "the headers are larger than " + bytesText(maxHeaderBytes));
        else if (error == http::error::need_more)
            break;
        else if (error)
            fail(response, Failure::Malformed, error.message());
        else if (done() && response.status / 100 == 1 && response.status != 101)
            begin(Expectation(m_state->expectation)); // the real response follows an interim one
        else if (done())
            m_state->finish();
    }
    if (inEventStream() && (contains(response.body, "\n\n") || contains(response.body, "\r\n\r\n")))
        leaveStream();
    return used;
}

bool ResponseParser::inEventStream() const
{
    return m_state->parser->eventStream && m_state->parser->is_header_done() && !done();
}

void ResponseParser::leaveStream()
{
    m_state->response.leftStreaming = true;
}

void ResponseParser::endOfStream()
{
    if (!m_state->parser->got_some())
        return fail(response(), Failure::Reset, "the connection was closed without an answer");
    boost::beast::error_code error;
    m_state->parser->put_eof(error);
    if (error)
        fail(response(), Failure::Truncated, "the connection was closed in the middle of the response");
    else
        m_state->finish();
}

bool ResponseParser::done() const
{
    return m_state->response.failure || m_state->response.leftStreaming || m_state->parser->is_done();
}

bool ResponseParser::keepAlive() const
{
    const Response& response = m_state->response;
    return !response.failure && !response.leftStreaming && response.status != 101 && m_state->parser->keep_alive();
}

Response& ResponseParser::response()
{
    return m_state->response;
}

} // namespace basquin
