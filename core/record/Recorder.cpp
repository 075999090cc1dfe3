#include "record/Recorder.h"

#include "http/Client.h"
#include "import/CallParser.h"
#include "import/Drafting.h"
#include "import/NameHeuristics.h"

namespace basquin {

namespace {

using namespace importing;

constexpr size_t maxRecordedCalls = 10'000;
constexpr Duration answerTimeout = std::chrono::minutes(2);

Response plainAnswer(int status, const std::string& text)
{
    return {
        status, {{"Content-Type", "text/plain; charset=utf-8"}, {"X-Content-Type-Options", "nosniff"}}, text + "\n"};
}

} // namespace

Result<std::unique_ptr<Recorder>> Recorder::start(const TargetSettings& target, uint16_t port,
                                                  const std::function<bool()>& stopped)
{
    auto proxy = LoopbackServer::listen(port);
    auto site = proxy ? openSite(target, stopped, "record") : proxy.problem();
    if (!site)
        return site.problem();
    return std::unique_ptr<Recorder>(new Recorder(std::move(*site), std::move(*proxy)));
}

Recorder::Recorder(OpenSite site, std::unique_ptr<LoopbackServer> proxy)
    : m_site(std::move(site))
    , m_origin(m_site.server->origin())
    , m_rewriter(m_origin, proxy->port())
    , m_recording{.source = "a recording", .launched = m_site.tomcat != nullptr}
    , m_proxy(std::move(proxy))
{
    m_proxy->serve([this](Request request) { return pass(std::move(request)); });
}

Recorder::~Recorder()
{
    stop();
}

void Recorder::stop()
{
    m_stopping = true;
    m_proxy.reset();
    m_site.tomcat.reset();
}

Response Recorder::pass(Request request)
{
    if (const std::string why = m_rewriter.whyRefused(request); !why.empty())
        return plainAnswer(403, why);
    request = m_rewriter.toTarget(std::move(request));
    Response response = Client(m_site.server, [this] { return m_stopping.load(); }).send(request, "", answerTimeout);
    keep(request, response);
    if (response.failure)
        return plainAnswer(502, "The application did not answer: " + response.failureDetail + ".");
    return m_rewriter.toBrowser(std::move(response));
}

void Recorder::keep(const Request& request, const Response& response)
{
    Call call = parseCall(request.method, m_rewriter.targetRoot() + request.target, request.headers, request.body);
    const size_t bytes = request.body.size() + response.body.size();
    const std::lock_guard lock(m_mutex);
    if (!call.isWrite() && isAssetPath(call.path())) {
        ++m_recording.leftOut[reason::asset];
    } else if (m_recording.calls.size() == maxRecordedCalls || m_bytes + bytes > maxImportBytes) {
        ++m_recording.leftOut[reason::overLimit];
    } else {
        m_bytes += bytes;
        call.response = response.failure ? Response() : response;
        m_recording.calls.push_back(std::move(call));
    }
}

std::vector<Recorder::Line> Recorder::linesFrom(size_t place) const
{
    const std::lock_guard lock(m_mutex);
    std::vector<Line> lines;
    for (; place < m_recording.calls.size(); ++place) {
        const Call& call = m_recording.calls[place];
        lines.push_back({call.method + " " + std::string(call.path()), call.response.status});
    }
    return lines;
}

Result<Draft> Recorder::draft(const std::set<size_t>& unwanted) const
{
    std::unique_lock lock(m_mutex);
    Recording recording = m_recording;
    lock.unlock();
    if (recording.calls.empty())
        return Problem{ExitCode::BadInput, "nothing was recorded; the browser must use " + url()};
    for (const size_t place : unwanted)
        recording.calls.at(place).unwanted = true;
    if (std::ranges::all_of(recording.calls, &Call::unwanted))
        return Problem{ExitCode::BadInput, "no request is chosen"};
    if (const auto count = std::erase_if(recording.calls, [](const Call& call) { return call.response.status == 0; }))
        recording.leftOut[reason::unanswered] = static_cast<int64_t>(count);
    return draftGrammar(std::move(recording), {m_rewriter.targetRoot(), m_origin.basePath});
}

} // namespace basquin
