package com.basquin.below;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;

/**
 * What an object is to JDBC. HotSpot answers instanceof for an interface by a search through the class's others,
 * which in a hook costs more than all the rest.
 */
enum JdbcRole {
    SOURCE(DataSource.class, Driver.class), CONNECTION(Connection.class), STATEMENT(Statement.class),
    RESULT(ResultSet.class);

    /** A bit for each role. */
    private static final ClassValue<Integer> OF_CLASS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return Arrays.stream(values())
                    .filter(role -> role.interfaces.stream().anyMatch(each -> each.isAssignableFrom(type)))
                    .mapToInt(role -> 1 << role.ordinal()).sum();
        }
    };

    private final List<Class<?>> interfaces;

    JdbcRole(Class<?>... interfaces) {
        this.interfaces = List.of(interfaces);
    }

    boolean isOf(Object object) {
        return object != null && (OF_CLASS.get(object.getClass()) >> ordinal() & 1) != 0;
    }
}
