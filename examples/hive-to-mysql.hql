-- Each customer's paid orders of one day. orders.sql makes the table.
SELECT customer,
       count(*)    AS orders,
       sum(amount) AS amount,
       max(placed) AS last_placed
FROM ods.orders
WHERE dt = '${dt}' AND paid
GROUP BY customer;
