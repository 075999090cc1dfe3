#pragma once

#include "http/Client.h"
#include "support/Process.h"

namespace basquin::test {

// One request on a connection of its own. The target goes as written, below the URL's origin but not its path.
Response fetch(const std::string& url, const Request& request);

// A Tomcat on loopback with one application, for as long as this object lives.
class TestTomcat {
public:
    // "basquin serve" on any port. The application is a path, or the name of one in tests/apps such as "probe11".
    static std::unique_ptr<TestTomcat> serve(const std::string& application, const Arguments& options = {},
                                             const Pairs& environment = {});
    // Debian's Tomcat 10.1, with the valve's jar in lib/ and a line for it in server.xml. Given a PEM file with a key
    // and its certificate, it speaks HTTPS.
    static std::unique_ptr<TestTomcat> stock(const std::string& application, const std::string& contextPath,
                                             const Arguments& jvmOptions, const std::string& pem = {});
    // The same, started by its own script.
    static std::unique_ptr<TestTomcat> inBase(const std::string& base, const std::string& contextPath,
                                              const Arguments& jvmOptions = {}, Pairs environment = {});
    // The executable jar of tests/apps/boot.
    static std::unique_ptr<TestTomcat> springBoot(const Arguments& jvmOptions = {});

    // With the context path.
    std::string url;
    int64_t jvmPid = 0;
    std::unique_ptr<Process> process;

    // A GET without the token, below the context path.
    Response get(const std::string& path, const Pairs& headers = {}) const;
};

// Returns its path, which holds a space.
std::string makeCatalinaBase(const std::string& application, const std::string& contextPath, bool withValve = false,
                             const std::string& pem = {});
std::string testApplication(const std::string& name);
// The path of a copy of tests/apps/large with that many parts, each a class that its start-up covers.
std::string largeApplication(int parts);
// The home of a JDK 21 or later; empty when /usr/lib/jvm has none.
std::string jdkWithVirtualThreads();
std::string nativeAgentOption();
std::string jacocoAgentOption(const std::string& settings);

} // namespace basquin::test
