#pragma once

#include "common/Json.h"
#include "support/Process.h"

namespace basquin::test {

// The page as Chromium has built it once its scripts have had their say, and in `err` its console.
Ended inChromium(const std::string& url);

// One tab of headless Chromium, worked through its debugging pipe.
class Browser {
public:
    Browser();
    ~Browser();

    // Each returns once the next page has loaded, with its path.
    std::string open(const std::string& url);
    std::string click(const std::string& selector);
    void type(const std::string& selector, const std::string& text);

private:
    Json call(const std::string& method, const Json& parameters);
    Json evaluate(const std::string& script);
    std::string leavePageBy(const std::string& script);

    std::unique_ptr<QProcess> m_process;
    std::string m_unread;
    std::string m_session;
    int m_calls = 0;
};

} // namespace basquin::test
