#pragma once

#include <string>

// For the table: each says what is wrong with one item of a setting, or gives an empty text.
namespace basquin::checks {

std::string url(const std::string& text);
std::string package(const std::string& text);
std::string tomcat(const std::string& text);
std::string kind(const std::string& text);
std::string baseline(const std::string& path);
std::string shard(const std::string& text);

} // namespace basquin::checks
