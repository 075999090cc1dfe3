#pragma once

#include "import/Recording.h"

namespace basquin::importing {

// The leads of notes that several readers give.
constexpr auto uploadsNote = "Sample text stands in for the files in";
constexpr auto authenticationNote = "A grammar cannot authenticate this way, so no credentials are sent for";

// The URL may be a bare target. Headers that a browser adds by itself are dropped.
Call parseCall(std::string_view method, std::string_view url, const Pairs& headers, std::string_view body);

// A field of a query or a form, from its decoded name and value.
Field formField(Field::Place place, std::string_view name, std::string_view value);
// The contents may be empty, as they are in most recordings.
Field fileField(std::string_view name, std::string_view fileName, std::string_view type, std::string_view contents);
// The same from a file's path, whose ending gives the type when none is known.
Field uploadField(std::string_view name, std::string_view path, std::string_view type, std::string_view contents);
// A part that is no file. It keeps its type, unless that is plain text or empty.
Field typedField(std::string_view name, std::string_view type, std::string_view contents);
// True when it became a field.
bool addHeader(Call& call, std::string_view name, std::string_view value);
bool isBasicCredentials(const Field& field);

// "http://host:8080" without a default port or credentials, and the target.
std::pair<std::string, std::string> splitUrl(std::string_view url);

} // namespace basquin::importing
