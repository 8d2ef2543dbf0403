apiVersion: v2
name: shop
description: A sound application, for the live tests to install
version: 1.0.0
