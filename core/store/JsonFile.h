#pragma once

#include "common/Json.h"
#include "common/Result.h"

#include <functional>

namespace basquin {

// One object of a file that people edit. A key that is absent or null leaves its variable alone; anything else that
// is not as expected ends the reading with a problem that names its place.
class JsonObject {
public:
    using Reader = std::function<void(JsonObject&)>;

    // `what` is the kind of file, such as "project". A key that `read` never asks for is a mistake too.
    [[nodiscard]] static std::optional<Problem> read(std::string_view text, const std::string& path,
                                                     const std::string& what, int formatVersion, const Reader& read);

    std::vector<std::string> keys() const;
    void object(const std::string& key, const Reader& read);
    void text(const std::string& key, std::string& value);
    void texts(const std::string& key, std::vector<std::string>& values);
    void flag(const std::string& key, bool& value);
    std::optional<double> real(const std::string& key, double least, double most);
    std::optional<int64_t> whole(const std::string& key, int64_t least, int64_t most);
    // The index of the name that it holds.
    std::optional<size_t> choice(const std::string& key, const std::vector<std::string>& names);

    [[noreturn]] void reject(const std::string& key, const std::string& cause) const;

private:
    JsonObject(const Json& json, std::string place);
    const Json* find(const std::string& key, const std::string& expected, const std::function<bool(const Json&)>& fits);
    void rejectOtherKeys() const;

    const Json& m_json;
    std::string m_place;
    std::vector<std::string> m_asked;
};

} // namespace basquin
