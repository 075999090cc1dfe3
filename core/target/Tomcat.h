#pragma once

#include "target/JavaProcess.h"

class QTemporaryDir;

namespace basquin {

constexpr uint16_t usualServePort = 8080;

struct TomcatSettings {
    std::string application; // a WAR or a Spring Boot jar, or the folder that it unpacks to
    std::string contextPath;
    uint16_t port = 0; // any
    std::vector<std::string> includes; // packages to cover; found in the application when empty
    std::optional<int> major; // 9 or 11; by the application's servlet namespace when empty
    JavaSettings java;
    std::string usersFile; // a tomcat-users.xml
};

// The JVM option that measures coverage of these packages or JaCoCo patterns.
std::string jacocoOption(const std::vector<std::string>& includes);

// An instrumented Tomcat on loopback, in a temporary folder: our own for a WAR, and a Spring Boot jar's for that.
class Tomcat {
public:
    // Returns once the application is deployed. `cancelled` is asked many times a second until then.
    static Result<std::unique_ptr<Tomcat>> launch(TomcatSettings settings, const std::string& token,
                                                  const std::function<bool()>& cancelled);
    ~Tomcat();

    std::string url() const { return m_url; }
    JavaProcess& process() { return *m_process; }

private:
    Tomcat();
    std::optional<Problem> inspect(TomcatSettings& settings);
    // Each adds to the JVM's settings, and returns its main class and arguments.
    std::vector<std::string> prepareWar(TomcatSettings& settings) const;
    std::vector<std::string> prepareBoot(TomcatSettings& settings) const;
    Problem explainExit(int code, const TomcatSettings& settings) const;

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<JavaProcess> m_process; // ends before its folder goes
    std::string m_url;
    std::string m_bootMainClass; // empty for a WAR
};

} // namespace basquin
