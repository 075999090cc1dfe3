#pragma once

#include "common/Text.h"
#include "grammar/SecretNames.h"

#include <set>

// Guesses from how a name or a value looks.
namespace basquin::importing {

bool isUtf8(std::string_view text);
// Whether the word is in the list, whose words are separated by spaces.
bool isAmong(std::string_view word, std::string_view list);

// Made by a machine, as tokens and UUIDs are.
bool looksRandom(std::string_view value);
bool namesId(std::string_view name);
bool soundsLikeLogout(std::string_view text);
// By its extension.
bool isAssetPath(std::string_view path);

// "List" of "List pets" and of "listPets".
std::string firstWordOf(std::string_view text);
// "order.bill_city" gives "orderBillCity".
std::string camelCase(std::string_view text, std::string_view fallback);
// "X-Api-Key" gives "X_API_KEY".
std::string upperSnakeCase(std::string_view text);
// Returns the name, with a number if it is in `taken`, and adds the result to `taken`.
std::string claimName(const std::string& name, std::set<std::string>& taken);

} // namespace basquin::importing
