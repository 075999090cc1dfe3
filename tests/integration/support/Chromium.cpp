#include "support/Chromium.h"

#include <QProcess>

#include <unistd.h>

namespace basquin::test {

namespace {

constexpr int browserPatienceMs = 120'000;

Arguments chromiumOptions()
{
    Arguments arguments{"--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-sync",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--user-data-dir=" + scratchPath("profile")};
    if (geteuid() == 0) // it does not start as root otherwise
        arguments.emplace_back("--no-sandbox");
    return arguments;
}

} // namespace

Ended inChromium(const std::string& url)
{
    return Process("chromium",
                   chromiumOptions()
                       + Arguments{"--dump-dom", "--enable-logging=stderr", "--virtual-time-budget=1000", url},
                   {{"TMPDIR", "/tmp"}}) // its socket's path must be short
        .wait();
}

Browser::Browser()
    : m_process(std::make_unique<QProcess>())
{
    // It reads from descriptor 3, writes to 4, and ends when those close.
    QStringList arguments{"-c", "TMPDIR=/tmp exec chromium --remote-debugging-pipe \"$@\" 3<&0 4>&1 >/dev/null 2>&1",
                          "sh"};
    for (const std::string& option : chromiumOptions())
        arguments << QString::fromStdString(option);
    m_process->start("sh", arguments);
    const Json tab = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).at("sessionId");
}

Browser::~Browser()
{
    m_process->closeWriteChannel();
    m_process->waitForFinished();
}

Json Browser::call(const std::string& method, const Json& parameters)
{
    Json message{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.empty())
        message["sessionId"] = m_session;
    m_process->write(QByteArray::fromStdString(jsonText(message)) + '\0');
    for (;;) {
        while (m_unread.find('\0') == std::string::npos) {
            if (!m_process->waitForReadyRead(browserPatienceMs))
                throw std::runtime_error("Chromium did not answer " + method);
            m_unread += m_process->readAll().toStdString();
        }
        const Json answer = Json::parse(m_unread.substr(0, m_unread.find('\0')));
        m_unread.erase(0, m_unread.find('\0') + 1);
        if (answer.value("id", 0) == m_calls)
            return answer.value("result", Json::object());
    }
}

Json Browser::evaluate(const std::string& script)
{
    const Json result = call("Runtime.evaluate", {{"expression", script}, {"userGesture", true}});
    if (result.contains("exceptionDetails"))
        throw std::runtime_error(script + ": " + jsonText(result));
    return result.value("/result/value"_json_pointer, Json());
}

std::string Browser::leavePageBy(const std::string& script)
{
    evaluate("window.isOld = true; " + script);
    Json path;
    if (!eventually([&] {
            return (path = evaluate("!window.isOld && document.readyState == 'complete' && location.pathname"))
                .is_string();
        }))
        throw std::runtime_error("no page followed " + script);
    return path;
}

std::string Browser::open(const std::string& url)
{
    return leavePageBy("location = " + jsonText(url));
}

std::string Browser::click(const std::string& selector)
{
    return leavePageBy("document.querySelector(" + jsonText(selector) + ").click()");
}

void Browser::type(const std::string& selector, const std::string& text)
{
    evaluate("document.querySelector(" + jsonText(selector) + ").value = " + jsonText(text));
}

} // namespace basquin::test
