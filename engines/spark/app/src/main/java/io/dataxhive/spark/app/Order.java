package io.dataxhive.spark.app;

/** A bean, whose properties Spark puts in alphabetical order. */
public final class Order {
  private final String seller;
  private final String buyer;

  Order(String seller, String buyer) {
    this.seller = seller;
    this.buyer = buyer;
  }

  public String getSeller() {
    return seller;
  }

  public String getBuyer() {
    return buyer;
  }
}
