#pragma once

#include "model/Measurement.h"

namespace basquin {

// Whose work a stack is: the application's innermost frame, unless that only passed the request on, as a filter does.
// Else it is the innermost frame of a library, else of Tomcat, else of the JDK. Null for an empty stack.
const std::string* frameAtWork(const Stack& stack);
// The same without its mark, or "".
std::string culpritFrame(const Stack& stack);
// Its innermost frames, a line each, for a fact.
std::string stackText(const Stack& stack);
// "shop.Cart.add" of "* shop.Cart.add(Cart.java:7)".
std::string_view methodOf(std::string_view frame);
// "Cart.add" of that method, and "Cart" of the class "shop.Cart" with one part.
std::string_view lastParts(std::string_view name, int count);

// A line of the application, or a whole library, with its part of a profile.
struct ProfileSite {
    std::string frame; // of a library, its heaviest
    std::string library; // such as "org.thymeleaf"; empty for the application
    double share = 0;
    const Stack* stack = nullptr; // its heaviest, in the profile
};
// The largest first.
std::vector<ProfileSite> sitesOf(const std::vector<WeightedStack>& profile);

} // namespace basquin
