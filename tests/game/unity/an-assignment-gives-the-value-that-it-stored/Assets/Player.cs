using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float last;

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = 10f; }
        last = vy = vy - 20f * Time.deltaTime; vy = last;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
