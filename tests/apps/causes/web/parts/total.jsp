<p>
<% int items = Integer.parseInt(request.getParameter("items")); %>
<%= java.util.List.of(1, 2).get(items) %>
</p>
