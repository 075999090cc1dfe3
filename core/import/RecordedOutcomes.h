#pragma once

#include "import/ValueTracer.h"

// What the recorded responses say of logins and writes.
namespace basquin::importing {

// False for an error, and for a redirect that sounds like a refusal. A call with no recorded response succeeded.
bool succeeded(const Call& call);
// The call that sent a password and was accepted; null when there is none.
const Call* findLogin(const std::vector<Call>& calls, ValueTracer& tracer);
// Whether it posts to j_security_check, which the container answers.
bool isContainerLogin(const Call& call);
// The protected page that led to the login, if the login then returned to it. Otherwise the page just before the login,
// if the container needs one or its form was not recorded.
const Call* findRedirectToLogin(const std::vector<Call>& calls, const Call& login);

// The pattern for where it redirected to, if it did so within the origin.
std::optional<std::string> destinationPattern(const Call& call, const std::string& contextPath);
// The argument of a write's @accept, if the response tells acceptance from refusal.
std::optional<std::string> acceptanceOf(const Call& call, const std::string& contextPath);

} // namespace basquin::importing
