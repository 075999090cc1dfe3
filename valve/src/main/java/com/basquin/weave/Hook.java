package com.basquin.weave;

import java.util.function.BiConsumer;

/** One static call, woven into some methods, that tells a listener two values and leaves the method as it was. */
public record Hook(Methods methods, Place place, Operand subject, Operand detail, Listener listener) {
    enum Place { ENTRY, RETURN, THROW, CALL, AFTER_CALL }

    /** What it throws is dropped. */
    @FunctionalInterface
    public interface Listener extends BiConsumer<Object, Object> { }

    /** A value at hand in the method. A primitive is boxed, and one that is missing is null. */
    public record Operand(String name) {
        public static final Operand NOTHING = new Operand("<nothing>");
        public static final Operand THIS = new Operand("<this>");
        public static final Operand FIRST_ARGUMENT = new Operand("<first>");
        public static final Operand LAST_ARGUMENT = new Operand("<last>");
        /** What is returned or thrown, or the receiver of a call. Only a subject can be this. */
        public static final Operand OUTCOME = new Operand("<outcome>");
        /** The class, method, file and line of a call, with tabs between. */
        public static final Operand SITE = new Operand("<site>");
        /** The same, and then the name of the method called, after "super." if no override is looked for. */
        public static final Operand CALL = new Operand("<call>");

        /** One that the method's own class declares. */
        public static Operand field(String name) {
            return new Operand(name);
        }
    }
}
