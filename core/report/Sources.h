#pragma once

#include "common/Result.h"

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace basquin {

// A line of a file below a source root, such as "shop/Cart.java", or of a JSP.
struct SourcePlace {
    std::string file;
    int line = 0;

    bool operator==(const SourcePlace&) const = default;
};

// Empty for a frame that has no line.
std::optional<SourcePlace> placeOfFrame(std::string_view frame);

struct SourceFile {
    std::string path;
    std::string entry; // when the path is that of a jar

    std::string name() const { return entry.empty() ? path : path + "!/" + entry; }
    Result<std::string> read() const;
};

// The source files in some folders and jars.
class Sources {
public:
    explicit Sources(const std::vector<std::string>& roots = {});

    // Null when there is none.
    const SourceFile* find(const std::string& file) const;

private:
    void addArchive(const std::string& path);
    void add(SourceFile file);

    std::multimap<std::string, SourceFile> m_filesByName;
};

// Each must be a folder or a jar.
[[nodiscard]] std::optional<Problem> checkSources(const std::vector<std::string>& roots);
// Where the sources of an application or of a campaign are likely to be: the Maven or Gradle build that it lies in,
// and NAME-sources or NAME-sources.jar beside it.
std::vector<std::string> sourcesBeside(const std::string& path);

} // namespace basquin
