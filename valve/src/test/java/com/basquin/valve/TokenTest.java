package com.basquin.valve;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class TokenTest {
    @Test
    void matchesOnlyItselfWithoutTheFilesLineEnd() {
        Token token = new Token("secret\n");
        assertTrue(token.matches("secret"));
        for (String other : new String[] {null, "", "secre", "secrets", "SECRET"}) {
            assertFalse(token.matches(other), other);
        }
    }

    @Test
    void unsetTokenMatchesNothing() {
        assertFalse(new Token(" ").matches(""));
    }
}
