<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
  <absolute-ordering/>
  <servlet>
    <servlet-name>pages</servlet-name>
    <servlet-class>crowds.CrowdServlet</servlet-class>
    <load-on-startup>1</load-on-startup>
  </servlet>
  <servlet-mapping><servlet-name>pages</servlet-name><url-pattern>/*</url-pattern></servlet-mapping>
</web-app>
